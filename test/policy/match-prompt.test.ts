import { expect, test } from "vitest";
import { compileMatcher } from "../../src/policy/compile-matcher.ts";
import { matchesPrompt, parsePrompt } from "../../src/policy/match-prompt.ts";

const rule = { summary: "Update the changelog with a release", solution: "Always bump the semver tag in the file." };
const matches = (keywords, prompt) =>
  matchesPrompt(compileMatcher({ ...rule, triggers: { keywords } }), parsePrompt(prompt));

test.each([
  ["We are Releasing today", true],
  ["open a pull request", true],
  ["pull the request apart", false],
  ["is the changelog in semver order?", true],
  ["read the changelog, the whole changelog", false],
  ["always update the file with the changelog", false],
  ["the prerelease is out", false],
])("the prompt %j matches: %s", (prompt, expected) => {
  expect(matches(["release", "pull request"], prompt)).toBe(expected);
});

test("a rule without keywords matches no prompt", () => {
  expect(matches([], "bump the semver in the changelog")).toBe(false);
  expect(matches(["?"], "")).toBe(false);
});

test("Chinese and Japanese keywords need no spaces", () => {
  expect(matches(["发布"], "请帮我发布新版本")).toBe(true);
  expect(matches(["リリース"], "v2をリリースしてください")).toBe(true);
  expect(matches(["deploy"], "请deploy到线上")).toBe(true);
  expect(matches(["发布"], "请帮我修复")).toBe(false);
});

test("only the ends of a long paste are read", () => {
  const log = "line of log\n".repeat(2_000);
  expect(matches(["release"], `${log} now release it`)).toBe(true);
  expect(matches(["release"], `${log} release ${log}`)).toBe(false);
});
