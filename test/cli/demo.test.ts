import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";
import { session } from "../support/transcript.ts";

test("the demo tells its story from all four agents, and neither reads nor stores anything of the person's", () => {
  const { write, run, store } = sandbox();
  write(".claude/projects/shop/own.jsonl", session().user("hello").text());
  const { status, stdout } = run(["demo"]);
  expect(status).toBe(0);
  expect(stdout).toContain("150 prompts in 42 conversations (43 sessions) and 3 projects");
  for (const agent of ["claude-code", "codex", "pi", "cursor"])
    expect(stdout).toMatch(new RegExp(`^  ${agent} +\\d`, "m"));
  expect(stdout).toMatch(/Lessons to review.*regression test/s);
  expect(stdout).toMatch(/Lessons to review.*`--stat` to `gh pr diff`/s);
  expect(stdout).toMatch(/Use pnpm.* npm .* working/);
  expect(stdout).toContain("pushback went down");
  expect(stdout).toMatch(/toldyou show \w+\n.*toldyou guards enable go-gate.*Save a command/s);
  expect(stdout).toMatch(/Use `rg` instead of `grep`\. +4 +5 +broken/);
  expect(existsSync(store.folder)).toBe(false);
});
