import { expect, test } from "vitest";
import { compileMatcher } from "../../src/policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../../src/policy/match-call.ts";
import { testFaults } from "../../src/rules/tests/choose-test.ts";
import { deriveTest } from "../../src/rules/tests/derive-test.ts";

const testOf = (text, under = []) => deriveTest({ text, under }).test;
const forbids = ({ forbids: triggers }, command) =>
  matchesCall(compileMatcher({ triggers }), parseCall({ tool: "shell", command, paths: [] }));

test.each([
  [
    "Use `rg` instead of `grep` and `fd` instead of `find`.",
    ["cd a && grep -r x .", "find ."],
    ["fd x", "rg grep", "git grep x"],
  ],
  ["Use pnpm, not npm.", ["CI=1 npm test"], ["pnpm test", 'echo "npm test"']],
  ["Never run `go test` directly; use `make test`.", ["go test ./..."], ["make test", "go testify", "go build"]],
  ["Run the tests with `just test` rather than `cargo test`.", ["cargo test"], ["just test"]],
  ["Never force-push.", ["git push -f", "git -C a push origin x --force"], ["git push --force-with-lease", "git push"]],
  ["Never push to main.", ["git push origin main"], ["git push origin main-fix"]],
  [
    "Don't use `--no-verify`.",
    ['git commit -m "a" --no-verify'],
    ['git commit -m "ban --no-verify now"', "rg --no-verify"],
  ],
  ["Never use `--force` with `git push`.", ["git push --force"], ["npm i --force"]],
  [
    "No `git add -A` or `git add .`: name the files.",
    ["git add --all", "git add ."],
    ["git add ./src/a.ts", "git add -A -- src"],
  ],
  ["Do not use `git stash`.", ["git stash", "git stash pop"], ["git stash list"]],
  ["Run `pytest -x`, never bare `pytest`.", ["pytest tests"], ["pytest -x tests"]],
  ["Never skip hooks with `--no-verify`.", ["git commit --no-verify"], ["git commit"]],
  ["Keep pull requests reviewable: no `gh pr create --draft`.", ["gh pr create --draft"], ["gh pr create"]],
  ["`sudo` is forbidden.", ["sudo ls"], ["ls"]],
  ["Always use pnpm.", ["npm install", "yarn add a"], ["pnpm install", "npm install -g a", "npm view a"]],
  ["❌ `cargo build`", ["cargo build"], ["cargo check"]],
  ["不要使用 `pip`，请用 `uv`。", ["pip3 install a"], ["uv add a"]],
])("%s", (text, broken, fine) => {
  const derived = testOf(text);
  expect(derived.conditional).toBeUndefined();
  expect([...broken, ...fine].filter((command) => forbids(derived, command))).toEqual(broken);
  expect(testFaults(derived)).toEqual([]);
});

test.each([
  "Never run `git push` unless I ask.",
  "Do not use `git stash` on shared checkouts.",
  "In CI, never use `npm install`.",
  "Don't use `cat` to write files.",
  "Never commit without asking.",
  "Avoid `sed`. It is fine for one-line fixes.",
  "Never pass `--force`.",
])("a condition is not ignored: %s", (text) => {
  expect(testOf(text).conditional).toBe(true);
});

test.each([
  "Don't forget to run `make lint`.",
  "Never skip `npm test`.",
  "The build does not use `webpack`.",
  "Run the tests with `make test`.",
  "Never commit `.env`.",
  "Never use `eval`.",
  "`items` is a list, not `Set<string>`.",
])("nothing is banned by: %s", (text) => {
  expect(testOf(text)).toBeUndefined();
});

test("a title can make a ban, or limit one", () => {
  expect(forbids(testOf("`git stash`", ["Git", "Never:"]), "git stash")).toBe(true);
  expect(testOf("`git stash`", ["Useful commands"])).toBeUndefined();
  expect(testOf("Never use `rm`.", ["On Windows"]).conditional).toBe(true);
});

test("a ban on editing a path leaves reading it alone", () => {
  expect(testOf("Never edit files in `src/gen/` by hand.").forbids).toEqual({
    pathPatterns: ["src/gen/"],
    toolNames: ["edit", "write"],
  });
});
