import { spawnSync } from "node:child_process";
import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hookFile, readVerified } from "../../src/hooks/state/files.ts";
import { packageFile } from "../../src/package-file.ts";
import { BIN } from "../support/sandbox.ts";
import { hooked, ON_LS } from "./hooked.ts";

test("parallel hooks give a nudge and each hint once", async () => {
  const hints = Object.fromEntries(Array.from("abcdefg", (id) => [id, { triggers: ON_LS }]));
  const { start, payload } = hooked({ ...hints, n: { type: "nudge", triggers: ON_LS } });
  const input = payload("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } });
  const runs = await Promise.all(Array.from({ length: 8 }, () => start(["hook", "codex"], { input }).done));
  const said = runs.flatMap(({ stdout }) => stdout.match(/(?<=Remedy )\w/g) ?? []);
  expect(said.sort().join("")).toBe("abcdefgn");
});

test("the built hook finds the bundles that it loads on demand", () => {
  const guards = { sendGate: { enabled: true } };
  const { run, payload } = hooked({ k: { triggers: { keywords: ["release"] } } }, { guards });
  const hook = (name, fields) =>
    run(["hook", "claude-code"], { input: payload(name, fields), env: { TOLDYOU_DEBUG: "1" } });
  const prompt = `${"long ".repeat(100_000)}. Push the release`;
  expect(hook("UserPromptSubmit", { prompt })).toMatchObject({
    stdout: expect.stringContaining("Remedy k"),
    stderr: "",
  });
  // The second needs the shell parser. Each runs twice: to make its bytecode, and from it.
  for (const command of ["gh pr merge 7", "if true; then gh pr merge 7; fi"].flatMap((one) => [one, one])) {
    const { stdout } = hook("PreToolUse", { tool_name: "Bash", tool_input: { command } });
    expect(stdout).toMatch(/"deny"(?!.*could not check)/);
  }
});

test("a guard holds in a folder that has been removed", () => {
  const { payload, env, home } = hooked({ g: { type: "guard", triggers: ON_LS } });
  const input = payload("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } });
  const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$0" "$1" hook codex';
  expect(String(spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd: home, env, input }).stdout)).toContain(
    "deny",
  );
});

test("a broken payload is met with silence, and an unknown agent is wrong usage", () => {
  const { run } = hooked();
  expect(run(["hook", "codex"], { input: "{oops" })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(run(["hook", "vim"])).toMatchObject({ status: 2, stderr: expect.stringContaining("claude-code, codex, pi") });
});

test("the bundles ship the licences of the code in them", () => {
  expect(readFileSync(packageFile("dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(/^unbash [\d.]+\n\n.*Copyright/ms);
});

test("bytecode that is cut short is not run, and is made again", () => {
  const { run, payload, store } = hooked({ g: { type: "guard", triggers: ON_LS } });
  const input = payload("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } });
  const cache = hookFile(store, "bytecode", "PreToolUse-command");
  run(["hook", "codex"], { input });
  const { ino } = statSync(cache);
  expect(run(["hook", "codex"], { input }).stdout).toContain("deny");
  expect(statSync(cache).ino).toBe(ino);
  truncateSync(cache, 5_000);
  expect(run(["hook", "codex"], { input }).stdout).toContain("deny");
  expect(statSync(cache).size).toBeGreaterThan(5_000);
});

test("bytecode with one wrong byte is not run, and is made again", () => {
  const { run, payload, store } = hooked({ g: { type: "guard", triggers: ON_LS } });
  const input = payload("PreToolUse", { tool_name: "Bash", tool_input: { command: "ls" } });
  const cache = hookFile(store, "bytecode", "PreToolUse-command");
  run(["hook", "codex"], { input });
  const bytes = readFileSync(cache);
  bytes.write("X", bytes.lastIndexOf("permissionDecisionReason"));
  writeFileSync(cache, bytes);
  expect(run(["hook", "codex"], { input }).stdout).toContain('"permissionDecisionReason"');
  expect(readVerified(cache)).toBeDefined();
});
