import { expect, test } from "vitest";
import { loadMatcher, Matcher } from "../../src/model/matcher.ts";
import weights from "../../src/model/weights/matcher.json" with { type: "json" };

const matcher = new Matcher();

test.each([
  ["Run the linter before you commit.", "Always run the linter before you commit"],
  ["Don't amend commits.", "Do not amend commits"],
  ["Run the linter before you commit", "Before you commit, run the linter"],
  ["Lint and test the package", "Test and lint the package"],
  ["Use pnpm instead of npm to install packages", "Install packages with pnpm, never with npm"],
  ["Valida los formularios en el servidor", "Por favor, valida siempre los formularios en el servidor"],
  ["提交前先运行测试", "提交前先运行测试。"],
])("%s says the same as %s", (one, other) => {
  expect(matcher.compare(one, other).same).toBe("sure");
  expect(matcher.compare(other, one)).toEqual(matcher.compare(one, other));
});

test.each([
  ["Run the migrations before the tests.", "Never run the migrations before the tests."],
  ["Use pnpm, not npm, to install packages.", "Use npm, not pnpm, to install packages."],
  ["Use tabs instead of spaces", "Use spaces instead of tabs"],
  ["Prefer tabs over spaces", "Prefer spaces over tabs"],
  ["Run the migrations before the seeds", "Run the seeds before the migrations"],
  ["Never stop the server", "Stop the server"],
  ["Never avoid type assertions", "Avoid type assertions"],
  ["Nunca hagas push a la rama principal", "Siempre haz push a la rama principal"],
  ["不要直接推送到主分支", "直接推送到主分支"],
  ["Bitte die Tests vor dem Commit nicht ausführen", "Bitte die Tests vor dem Commit ausführen"],
])("%s is the opposite of %s", (one, other) => {
  expect(matcher.compare(one, other)).toMatchObject({ same: "no", opposite: true });
});

test.each([
  ["pytest must be run from the root", "cargo must be run from the root"],
  ["Never use npm to install packages", "Use pnpm to install packages"],
  ["bunx はサンドボックス外で実行する", "open はサンドボックス外で実行する"],
  ["在沙箱外运行 make", "在沙箱外运行 go"],
  ["Run `go` outside the sandbox", "Run `make` outside the sandbox"],
  ["Always run `kubectl` from the bastion", "Always run `kubectx` from the bastion"],
  ["Run scripts with python3", "Run scripts with python2"],
  ["use pnpm in web/", "use uv in api/"],
  ["Never run git reset --hard; ask the user first.", "Never run terraform destroy; ask the user first."],
  ["Always use pnpm to install the packages", "Always use yarn to install the packages"],
])("%s is another rule than %s", (one, other) => {
  expect(matcher.compare(one, other)).toMatchObject({ same: "no", opposite: false });
});

test.each([
  ["Never push to main", "Never force push to main"],
  ["Run the tests before you commit", "Run the tests after you commit"],
  ["Run the tests before you commit", "Run the build before you commit"],
  ["Use pnpm instead of npm", "Never use npm"],
])("%s is not surely %s, and not its opposite", (one, other) => {
  expect(matcher.compare(one, other)).toMatchObject({ same: expect.not.stringMatching("sure"), opposite: false });
});

test.each([
  ["用 pnpm，不要用 npm", "请使用pnpm而不是npm"],
  ["npmではなくpnpmを使ってください", "pnpmを使って、npmは使わないで"],
  ["usa uv en vez de pip", "no uses pip, usa uv"],
  ["用 pnpm 不要用 npm", "不要用npm用pnpm"],
  ["别用npm，用pnpm", "用pnpm代替npm"],
  ["usa uv en vez de pip", "no uses pip usa uv"],
  ["use pnpm over npm", "never use npm"],
  ["prefer pnpm to npm", "don't use npm"],
  ["replace npm with pnpm", "don't use npm, use pnpm"],
  ["push to a branch, not to main", "never push to main"],
  ["nutze pnpm und nicht npm", "nutze pnpm statt npm"],
  ["utilise pnpm plutôt que npm", "n'utilise pas npm"],
  ["используй pnpm а не npm", "не используй npm"],
  ["npmは使わずpnpmを使う", "npmではなくpnpmを使う"],
  ["usa pnpm invece di npm", "non usare npm"],
  ["não adicione comentários", "pare de adicionar comentários"],
])("%s does not oppose %s", (one, other) => {
  expect(matcher.opposes(one, other)).toBe(false);
});

test.each([
  ["never push to main", "push to main, not to a branch"],
  ["utilise pnpm, pas npm", "utilise npm"],
  ["prefer pnpm to npm", "use npm"],
  ["用pnpm代替npm", "用npm代替pnpm"],
])("%s opposes %s", (one, other) => {
  expect(matcher.opposes(one, other)).toBe(true);
});

test("nothing is sure with the weights zeroed", () => {
  const zeroed = new Matcher(loadMatcher({ ...weights, same: { ...weights.same, unit: 0 } }));
  expect(zeroed.compare("Do not amend commits", "Don't amend commits").same).toBe("no");
});

test("a double negation is no opposite", () => {
  expect(matcher.opposes("Don't forget to update the changelog", "Update the changelog")).toBe(false);
  expect(matcher.opposes("Never push without running the tests", "Run the tests before you push")).toBe(false);
});

test("a rule is found among other orders", () => {
  const prompt = "Add the export page. Also, do not amend commits!";
  expect(matcher.restates(prompt, ["Do not amend commits."]).same).toBe("sure");
  expect(matcher.restates("commit", ["Do not amend commits, always create a new commit."]).same).not.toBe("sure");
});
