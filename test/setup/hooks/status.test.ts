import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { agentStatus } from "../../../src/setup/hooks/agent-status.ts";
import { approvalOf } from "../../../src/setup/hooks/codex-trust.ts";
import { installHooks } from "../../../src/setup/hooks/install.ts";
import { findHooks, parseSettings } from "../../../src/setup/hooks/settings-text.ts";
import { hooksStatus } from "../../../src/setup/hooks/status.ts";
import { statusText } from "../../../src/setup/hooks/status-text.ts";
import { thisProgram } from "../../../src/setup/hooks/this-program.ts";
import { launcherFile } from "../../../src/setup/launcher/launcher.ts";
import { hooked, ON_LS } from "../../hooks/hooked.ts";

const installable = (lessons = {}, config = {}) => ({ ...hooked(lessons, config), program: thisProgram() });

test("status says why each lesson is or is not active in this folder", () => {
  const box = installable({
    here: { scopes: [{ name: "shop", keys: [] }], agents: ["pi"], triggers: ON_LS },
    there: { scopes: [{ name: "blog", keys: [] }], triggers: ON_LS },
    rust: { stacks: ["rust"], triggers: ON_LS },
    stated: { type: "protocol", solution: "Keep every commit small." },
    first: { type: "protocol", priority: 9, solution: "All the room. ".repeat(700) },
    last: { type: "protocol" },
  });
  for (const name of ["CLAUDE.md", "AGENTS.md", "GEMINI.md"]) box.write(`shop/${name}`, "Keep every commit small.");
  expect(hooksStatus(box).lessons.map(({ active, why }) => [active, why])).toEqual([
    [true, "this project, in pi"],
    [false, "only for project blog"],
    [false, "needs rust"],
    [false, "the repository's own files say it"],
    [true, "all projects"],
    [false, "no room at session start"],
  ]);
});

test("status shows when each hook last ran, and keeps a summary harmless", async () => {
  const box = installable({ h: { summary: "Red \u001b[31malert", triggers: ON_LS } });
  installHooks(box, ["claude-code"]);
  await box.shell("pwd");
  const text = statusText(hooksStatus(box), new Date(Date.now() + 300_000), 80);
  expect(text).toMatch(/PreToolUse +ran 5 minutes ago/);
  expect(text).toMatch(/SessionStart +never ran/);
  expect(text).toContain("Red alert");
});

test("Codex's hooks are a problem until each is approved", () => {
  const box = installable();
  const [{ file }] = installHooks(box, ["codex"]);
  const tables = findHooks(parseSettings(readFileSync(file, "utf8")))
    .map((found) => approvalOf(file, found))
    .map(({ key, digest }) => `[hooks.state."${key}"]\ntrusted_hash = "${digest}"\n`);
  box.write(".codex/config.toml", tables.slice(1).join(""));
  expect(agentStatus(box, "codex").problems).toMatchObject([{ cause: "Codex skips 1 unapproved hook." }]);
  box.write(".codex/config.toml", tables.join(""));
  expect(agentStatus(box, "codex").problems).toEqual([]);
});

test("a missing launcher and disableAllHooks are problems", () => {
  const box = installable();
  box.write(".claude/settings.json", '{"disableAllHooks": true}');
  installHooks(box, ["claude-code"]);
  rmSync(launcherFile(box));
  const causes = agentStatus(box, "claude-code").problems.map(({ cause }) => cause);
  expect(causes).toEqual([expect.stringContaining("is missing"), "Claude Code runs no hooks at all."]);
});

test("the command tells Codex users to approve, and fails if a file was left alone", () => {
  const { run, write } = installable();
  write(".codex/config.toml", "");
  write(".claude/settings.json", "{");
  const { status, stdout, stderr } = run(["hooks", "install"]);
  expect(stdout).toMatch(/Codex: hooks installed in .*\n.*approve them/);
  expect(stderr).toMatch(/settings\.json was left alone: it is not valid JSON/);
  expect(status).toBe(1);
});
