import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.ts";
import { session } from "../support/transcript.ts";

test("the demo tells its story from all four agents, and neither reads nor stores anything of the person's", () => {
  const { write, run, store, home } = sandbox();
  for (const folder of [".claude", "other"]) {
    write(`${folder}/projects/shop/own.jsonl`, session().user("hello").text());
    write(`${folder}/CLAUDE.md`, "- Never use `git commit`.\n- Never use `rg`.\n");
  }
  write("CLAUDE.md", "- Never use `git commit`.\n");
  write("store/config.json", "this would be refused if it were read");
  const files = () => readdirSync(home, { recursive: true }).map((name) => [name, statSync(join(home, name)).mtimeMs]);
  const before = files();
  const { status, stdout } = run(["demo"], { env: { CLAUDE_CONFIG_DIR: join(home, "other") } });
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
  expect(stdout).not.toContain("Never use `");
  expect(readdirSync(store.folder)).toEqual(["config.json"]);
  expect(files()).toEqual(before);
});
