import { expect, test } from "vitest";
import { isStated, readStated, statedIn } from "../../src/lessons/stated.ts";
import { sandbox } from "../support/sandbox.ts";

const rule = { type: "hint", summary: "This is a pnpm repository", solution: "Use pnpm instead of npm." };

test.each([
  ["- Always use **pnpm** instead\r\n  of `npm`, everywhere", true],
  ["Use pnpm (v9) instead of npm", true],
  ["Use npm instead of pnpm.", false],
  ["Don't use pnpm instead of npm.", false],
  ["- Use pnpm\n- instead of npm", false],
  ["```\nUse pnpm instead of npm.\n```", false],
])("%j states the lesson: %s", (text, expected) => {
  expect(isStated(rule, statedIn(text))).toBe(expected);
});

test("only a file that the agent reads counts, with what it imports", () => {
  const { home, write } = sandbox();
  const agents = () => ["claude-code", "codex", "pi"].filter((agent) => isStated(rule, readStated(home, agent)));
  write("AGENTS.md", `\ufeff${rule.solution}`);
  expect(agents()).toEqual(["codex", "pi"]);
  write("CLAUDE.md", "See @AGENTS.md and @missing.md");
  write("AGENTS.override.md", "Be brief.");
  expect(agents()).toEqual(["claude-code", "pi"]);
});
