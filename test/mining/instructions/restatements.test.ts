import { expect, test } from "vitest";
import { restatementFinder } from "../../../src/mining/instructions/restatements.ts";

const restates = (text, rule) => restatementFinder([{ id: "p", text }])(rule).length > 0;

test.each([
  ["no, pnpm instead of npm", "Use pnpm, not npm"],
  ["use pnpm", "Use pnpm, not npm, unless told otherwise."],
  ["why did you use npm again?", "Use pnpm, not npm"],
  ["Fix the footer, and stop writing coments", "Do not add comments"],
  ["no comments please", "Do not add comments"],
  ["did you update the changelog?", "Update the changelog, without being reminded."],
  ["update the changelog", "Update the changelog whenever behaviour changes"],
  ["不要加注释", "Do not add comments"],
])("%s restates %s", (text, rule) => {
  expect(restates(text, rule)).toBe(true);
});

test.each([
  ["use npm, not pnpm", "Use pnpm, not npm"],
  ["add comments to the parser", "Do not add comments"],
  ["what is in the changelog?", "Update the changelog"],
  ["```\nuse pnpm, not npm\n```", "Use pnpm, not npm"],
  ["commit and push", "Run the tests before you commit"],
  ["run the tests", "Never skip hooks. Run."],
])("%s does not restate %s", (text, rule) => {
  expect(restates(text, rule)).toBe(false);
});
