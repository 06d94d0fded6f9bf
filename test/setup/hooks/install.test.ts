import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { storeAt } from "../../../src/home/home.ts";
import { HOOK_AGENTS } from "../../../src/hooks/agents.ts";
import { agentStatus } from "../../../src/setup/hooks/agent-status.ts";
import { approvalOf } from "../../../src/setup/hooks/codex-trust.ts";
import { installHooks, uninstallHooks } from "../../../src/setup/hooks/install.ts";
import { findHooks, parseSettings, withHooks } from "../../../src/setup/hooks/settings-text.ts";
import { agentsFound, hookEntries, TARGETS } from "../../../src/setup/hooks/targets.ts";
import { thisProgram } from "../../../src/setup/hooks/this-program.ts";
import { bareCommand, hookCommand } from "../../../src/setup/launcher/launcher.ts";
import { hooked } from "../../hooks/hooked.ts";

const installable = () => ({ ...hooked(), program: thisProgram() });
const results = (outcomes) => outcomes.map(({ result }) => result);

test("a second install changes nothing, and uninstall removes the files that install made", () => {
  const box = installable();
  const outcomes = installHooks(box, HOOK_AGENTS);
  expect(results(outcomes)).toEqual(HOOK_AGENTS.map(() => "changed"));
  expect(results(installHooks(box, HOOK_AGENTS))).toEqual(HOOK_AGENTS.map(() => "unchanged"));
  expect(readdirSync(join(box.home, ".codex"))).toEqual(["hooks.json"]);
  uninstallHooks(box, HOOK_AGENTS);
  expect(outcomes.filter(({ file }) => existsSync(file))).toEqual([]);
});

test("a linked settings file stays a link, with its mode", () => {
  const box = installable();
  const real = box.write("dotfiles/claude.json", "{}\n");
  chmodSync(real, 0o640);
  mkdirSync(join(box.home, ".claude"));
  symlinkSync(real, join(box.home, ".claude/settings.json"));
  const [{ file }] = installHooks(box, ["claude-code"]);
  expect([lstatSync(file).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640]);
  expect(readFileSync(real, "utf8")).toContain("PostToolUseFailure");
  uninstallHooks(box, ["claude-code"]);
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({});
});

test.each([
  ['{"model": "opus",}', /not valid JSON/],
  ["[]", /not laid out as expected/],
  ['{"hooks": {"Stop": "say done"}}', /hooks\.Stop/],
  [Buffer.from('{"name": "Zo\xeb"}', "latin1"), /utf-8/],
])("the settings %s are left alone with the reason, and other agents go ahead", (content, reason) => {
  const box = installable();
  const file = box.write(".claude/settings.json", content);
  const [claude, codex] = installHooks(box, ["claude-code", "codex"]);
  expect([claude.reason, codex.result]).toEqual([expect.stringMatching(reason), "changed"]);
  expect(readFileSync(file)).toEqual(Buffer.from(content));
});

test("someone else's Pi extension of the same name is neither replaced nor removed", () => {
  const box = installable();
  box.write(".pi/agent/extensions/toldyou.js", "export default () => {};");
  expect(results([...installHooks(box, ["pi"]), ...uninstallHooks(box, ["pi"])])).toEqual(["refused", "unchanged"]);
});

test("the command runs from an awkward folder with no environment, and an upgrade does not change it", () => {
  const box = installable();
  const installation = { ...box, store: storeAt(join(box.home, `it's a "$HOME" \`x\``)) };
  const [{ file }] = installHooks({ ...installation, program: { ...box.program, bin: "/old/toldyou.js" } }, ["codex"]);
  expect(results(installHooks(installation, ["codex"]))).toEqual(["unchanged"]);
  const [{ command }] = JSON.parse(readFileSync(file, "utf8")).hooks.SubagentStart[0].hooks;
  const { stdout } = spawnSync("/bin/sh", ["-c", command], {
    env: { HOME: box.home },
    input: box.payload("SubagentStart"),
  });
  expect(String(stdout)).toContain("#lesson");
  expect(existsSync(join(installation.store.state, "hooks"))).toBe(true);
});

test("on Windows the command needs no shell script", () => {
  const installation = { host: { platform: "win32" }, store: { folder: "C:\\Users\\A B\\toldyou" } };
  expect(hookCommand(installation, "codex")).toMatch(
    /^node -e "[^"$%!]+" "C:\/Users\/A B\/toldyou\/run-toldyou.cjs" hook codex$/,
  );
});

test.each(["linux", "win32"])("on %s, the command is silent once the store is deleted", (platform) => {
  const box = installable();
  const installation = { ...box, host: { ...box.host, platform } };
  installHooks(installation, ["codex"]);
  const fire = (agent) => {
    const options = { env: box.env, input: box.payload("SubagentStart"), encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", hookCommand(installation, agent)], options);
    return [status, stdout + stderr];
  };
  expect(fire("codex")).toEqual([0, expect.stringContaining("#lesson")]);
  rmSync(box.store.folder, { recursive: true });
  for (const agent of ["claude-code", "codex", "cursor"]) expect(fire(agent)).toEqual([0, ""]);
  expect(existsSync(box.store.folder)).toBe(false);
});

test("the first release's command still counts as working, and in Codex, which has approved it, it stays", () => {
  const box = installable();
  for (const [agent, name] of [
    ["claude-code", ".claude/settings.json"],
    ["codex", ".codex/hooks.json"],
  ]) {
    const command = bareCommand(box, agent);
    const entries = hookEntries(box, agent).slice(0, TARGETS[agent].hooks.events.length);
    const file = box.write(
      name,
      withHooks(
        "",
        entries.map((one) => ({ ...one, hook: { ...one.hook, command } })),
      ),
    );
    expect(
      agentStatus(box, agent)
        .problems.map(({ cause }) => cause)
        .join(),
    ).not.toContain("another store");
    installHooks(box, [agent]);
    const kept = findHooks(parseSettings(readFileSync(file, "utf8"))).filter(({ hook }) => hook.command === command);
    expect(kept).toHaveLength(agent === "codex" ? entries.length : 0);
  }
});

test("a copy in npx's cache installs nothing", () => {
  const box = installable();
  const program = { ...box.program, bin: "/home/ann/.npm/_npx/1f2e/node_modules/toldyou/bin/toldyou.js" };
  expect(() => installHooks({ ...box, program }, HOOK_AGENTS)).toThrow(/temporary cache/);
  expect(existsSync(join(box.home, ".claude"))).toBe(false);
});

test("agents are found by their folders, wherever the environment moves them", () => {
  const { host, write, env } = installable();
  expect(() => agentsFound(host)).toThrow(/--agent/);
  write("elsewhere/config.toml", "");
  env.CODEX_HOME = "~/elsewhere";
  expect(agentsFound(host)).toEqual(["codex"]);
});

test.each([
  ["claude-code", ".claude/settings.json"],
  ["pi", ".pi/agent/extensions/toldyou.js"],
])("for %s, a link stays one whether its file came before or after it", (agent, name) => {
  const box = installable();
  const [link, real] = [join(box.home, name), join(box.home, "kept")];
  const state = () => [lstatSync(link).isSymbolicLink(), agentStatus(box, agent).installed];
  installHooks(box, [agent]);
  renameSync(link, real);
  symlinkSync(real, link);
  uninstallHooks(box, [agent]);
  expect(state()).toEqual([true, false]);
  renameSync(real, `${real}.old`);
  installHooks(box, [agent]);
  expect(state()).toEqual([true, true]);
});

test("a hard link to the settings sees the hooks", () => {
  const box = installable();
  linkSync(box.write(".codex/hooks.json", "{}"), join(box.home, "kept"));
  installHooks(box, ["codex"]);
  expect(readFileSync(join(box.home, "kept"), "utf8")).toContain("hook codex");
});

test("the first release's Windows hooks are replaced in place", () => {
  const box = installable();
  const hooks = [{ type: "command", command: 'node "C:/npm/toldyou/bin/toldyou.js" hook codex', timeout: 10 }];
  const file = box.write(".codex/hooks.json", JSON.stringify({ hooks: { PreToolUse: [{ hooks }] } }));
  installHooks({ ...box, host: { ...box.host, platform: "win32" } }, ["codex"]);
  expect(JSON.parse(readFileSync(file, "utf8")).hooks.PreToolUse).toMatchObject([
    { hooks: [{ command: expect.stringContaining("run-toldyou.cjs") }] },
  ]);
});

test.each([
  ["gemini", '{\n  // my theme\n  "theme": "dark", /* more */\n  "hooks": { "enabled": true }\n}\n'],
  ["cursor", '{\n  "version": 1,\n  "hooks": {\n    "stop": [{ "command": "./audit.sh" }]\n  }\n}\n'],
])(
  "what a person has in %s's file is there after an install, and all that is left after an uninstall",
  (agent, text) => {
    const box = installable();
    const file = box.write(agent === "gemini" ? ".gemini/settings.json" : ".cursor/hooks.json", text);
    installHooks(box, [agent]);
    expect(agentStatus(box, agent)).toMatchObject({ installed: true, problems: [] });
    expect(readFileSync(file, "utf8")).toMatch(/my theme|audit\.sh/);
    uninstallHooks(box, [agent]);
    expect(readFileSync(file, "utf8")).toBe(text);
  },
);

test.each(["gemini", "copilot"])("with the store removed, the command of %s ends in silence with 0", (agent) => {
  const box = installable();
  const [{ file }] = installHooks(box, [agent]);
  const [first] = JSON.parse(readFileSync(file, "utf8")).hooks.SessionStart;
  rmSync(box.store.folder, { recursive: true });
  const ended = spawnSync("sh", ["-c", first.command ?? first.hooks[0].command], { env: {}, encoding: "utf8" });
  expect(ended).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("an install from before checks is told what it lacks, and Codex's approval of its hooks holds", () => {
  const box = installable();
  const text = withHooks("", hookEntries(box, "codex").slice(0, TARGETS.codex.hooks.events.length));
  const file = box.write(".codex/hooks.json", text);
  const approvals = findHooks(parseSettings(text)).map((found) => approvalOf(file, found));
  box.write(
    ".codex/config.toml",
    approvals.map(({ key, digest }) => `[hooks.state."${key}"]\ntrusted_hash = "${digest}"\n`).join(""),
  );
  installHooks(box, ["pi"]);
  expect(agentStatus(box, "codex").problems).toMatchObject([
    { cause: expect.stringContaining("Stop"), only: "checks" },
  ]);
  installHooks(box, ["codex"]);
  expect(agentStatus(box, "codex").problems).toMatchObject([
    { cause: "Codex skips 2 unapproved hooks.", only: "checks" },
  ]);
});
