import { expect, test } from "vitest";
import { asRule } from "../../../../src/mining/instructions/wording/as-rule.ts";

test.each([
  ["yes, can you please update the docs too?", "Update the docs"],
  ["do we need to update @README.md ?", "Update README.md"],
  ["do the docs need updating?", "Update the docs"],
  ["have you updated the lockfile?", "Update the lockfile"],
  ["Why aren't we using fixtures for these tests?", "Use fixtures for the tests"],
  ["why did you add comments again?", "Do not add comments"],
  ["stop adding comments", "Do not add comments"],
  ["stop yelling in headings", "Stop yelling in headings"],
  ["read the damn logs", "Read the logs"],
  ["I didn't ask you to rename things", "Do not rename things"],
  ["por favor, responde en español.", "Responde en español"],
  ["DO NOT GUESS.", "Do not guess"],
  ["no emojis please", "Avoid emojis"],
  ["I told you: pnpm, not npm", "Use pnpm, not npm"],
  ["Stop using npm. We use pnpm in this repo.", "Do not use npm; use pnpm"],
  ["don't forget to show me the diff before we merge", "Show the user the diff before you merge"],
  ["好的，请用中文回答。", "用中文回答"],
])("%s becomes an order", (clause, rule) => {
  expect(asRule(clause)).toBe(rule);
});
