import { expect, test } from "vitest";
import { directivesIn } from "../../src/effect/directives.ts";

test.each([
  "Run tests before committing",
  "Never push to main",
  "Use pnpm, not npm",
  "Update the changelog with each release",
  "Commit messages must follow conventional commits",
])("%j is a directive", (text) => {
  expect(directivesIn(text)).toEqual([text]);
});

test.each([
  "The server lives in the api folder.",
  "[Product vision](vision.md)",
  "Old notes were archived (finished tickets, launch content)",
  "Commit the change",
])("%j is not", (text) => {
  expect(directivesIn(text)).toEqual([]);
});
