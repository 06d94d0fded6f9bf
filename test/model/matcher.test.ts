import { expect, test } from "vitest";
import { Matcher } from "../../src/model/matcher.ts";

const matcher = new Matcher();

test.each([
  ["Run the linter before you commit.", "Always run the linter before you commit"],
  ["Don't amend commits.", "Do not amend commits"],
  ["提交前先运行测试", "提交前先运行测试。"],
])("%s says the same as %s", (one, other) => {
  expect(matcher.compare(one, other).same).toBe("sure");
  expect(matcher.compare(other, one)).toEqual(matcher.compare(one, other));
});

test.each([
  ["Run the migrations before the tests.", "Never run the migrations before the tests."],
  ["Use pnpm, not npm, to install packages.", "Use npm, not pnpm, to install packages."],
  ["Use tabs instead of spaces", "Use spaces instead of tabs"],
  ["Nunca hagas push a la rama principal", "Siempre haz push a la rama principal"],
  ["不要直接推送到主分支", "直接推送到主分支"],
  ["Bitte die Tests vor dem Commit nicht ausführen", "Bitte die Tests vor dem Commit ausführen"],
])("%s is the opposite of %s", (one, other) => {
  expect(matcher.compare(one, other)).toMatchObject({ same: "no", opposite: true });
});

test.each([
  ["use pnpm in web/", "use uv in api/"],
  ["Never run git reset --hard; ask the user first.", "Never run terraform destroy; ask the user first."],
  ["Always use pnpm to install the packages", "Always use yarn to install the packages"],
])("%s is another rule than %s", (one, other) => {
  expect(matcher.compare(one, other)).toMatchObject({ same: "no", opposite: false });
});

test("a double negation is no opposite", () => {
  expect(matcher.opposes("Don't forget to update the changelog", "Update the changelog")).toBe(false);
  expect(matcher.opposes("Never push without running the tests", "Run the tests before you push")).toBe(false);
});

test("a rule is found among other orders", () => {
  const prompt = "Add the export page. Also, do not amend commits!";
  expect(matcher.restates(prompt, ["Do not amend commits."]).same).toBe("sure");
  expect(matcher.restates("commit", ["Do not amend commits, always create a new commit."]).same).toBe("no");
});
