import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { respond } from "../../src/hooks/respond.ts";
import { pauseHooks, resumeHooks } from "../../src/hooks/state/switch.ts";
import { readDeliveries } from "../../src/lessons/deliveries.ts";
import { hooked, ON_LS } from "./hooked.ts";

test("protocol lessons and the tag come at start, to each sub-agent and after compaction, not on resume", async () => {
  const { begin, send } = hooked({ p: { type: "protocol" }, h: { triggers: ON_LS } });
  const { context, lessons } = await begin();
  expect(lessons).toEqual(["p"]);
  expect(context).toMatch(/^\[toldyou\] .*\n\n\[toldyou\] .*"#lesson"/s);
  expect((await begin("resume")).raw).toBeUndefined();
  expect((await send("SubagentStart", { agent_id: "child" })).context).toBe(context);
  expect((await begin("compact")).context).toBe(context);
});

test("teaching the tag is a setting", async () => {
  expect((await hooked({}, { hooks: { teachLessonTag: false } }).begin()).raw).toBeUndefined();
});

test("a hint comes once for each session and sub-agent, and again after compaction", async () => {
  const { shell, begin } = hooked({ h: { triggers: ON_LS } });
  for (const fields of [{}, { agent_id: "child" }, { session_id: "s2" }]) {
    expect((await shell("ls", fields)).lessons).toEqual(["h"]);
    expect((await shell("ls", fields)).raw).toBeUndefined();
  }
  await begin("compact");
  expect((await shell("ls")).lessons).toEqual(["h"]);
  expect((await shell("ls", { agent_id: "child" })).raw).toBeUndefined();
});

test("a hint approves nothing, and a nudge denies once", async () => {
  const { shell } = hooked({ h: { triggers: ON_LS }, n: { type: "nudge", triggers: ON_LS } });
  expect((await shell("ls")).raw).toEqual({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringMatching(/^\[toldyou\] .*Remedy n/s),
    },
  });
  expect((await shell("ls")).raw).toEqual({
    hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.stringContaining("Remedy h") },
  });
});

test("only lessons for this project, its stacks and this agent are said, from any subfolder", async () => {
  const limits = {
    here: { scopes: [{ name: "shop", keys: [] }] },
    there: { scopes: [{ name: "blog", keys: [] }] },
    rust: { stacks: ["rust"] },
    go: { stacks: ["go"] },
    codex: { agents: ["codex"] },
  };
  const rules = Object.entries(limits).map(([id, fields]) => [id, { type: "protocol", ...fields }]);
  const { begin, write, cwd } = hooked(Object.fromEntries(rules));
  write("shop/engine/Cargo.toml", "");
  expect((await begin("startup", { cwd: join(cwd, "engine") })).lessons).toEqual(["here", "rust"]);
});

test("what the repository's files state is not said again, but still stops a call", async () => {
  const solution = "List files with the search tool.";
  const { begin, shell, write } = hooked({
    p: { type: "protocol", solution },
    g: { type: "guard", solution, triggers: ON_LS },
  });
  write("shop/CLAUDE.md", `- ${solution}\n`);
  expect((await begin()).context).not.toContain(solution);
  expect((await shell("ls")).denial).toContain(solution);
});

test("a notification is no prompt, and no word of a prompt or a command is kept", async () => {
  const guards = { sendGate: { enabled: true }, goGate: { enabled: true } };
  const { prompt, shell, store } = hooked({ k: { triggers: { keywords: ["release"], ...ON_LS } } }, { guards });
  expect((await prompt("<task-notification>release done</task-notification>")).raw).toBeUndefined();
  expect((await prompt("push the zanzibar release")).lessons).toEqual(["k"]);
  await shell("ls zanzibar", { session_id: "s2" });
  for (const name of readdirSync(store.state, { recursive: true })) {
    const stats = statSync(join(store.state, name));
    expect(stats.mode & 0o077).toBe(0);
    if (stats.isFile()) expect(readFileSync(join(store.state, name), "utf8")).not.toContain("zanzibar");
  }
});

test("deliveries and denials are logged", async () => {
  const { shell, store } = hooked({ n: { type: "nudge", triggers: ON_LS } });
  await shell("ls", { agent_id: "child" });
  expect(readDeliveries(store)).toMatchObject([
    { lesson: "n", on: "call", denied: true, agent: "claude-code", session: "s1", subagent: "child" },
  ]);
});

test("pausing and TOLDYOU_OFF turn off guards, lessons and the scan", async () => {
  const { shell, begin, store, env, started } = hooked({ g: { type: "guard", triggers: ON_LS } });
  pauseHooks(store);
  expect([(await shell("ls")).raw, (await begin()).raw, ...started]).toEqual([undefined, undefined]);
  resumeHooks(store);
  expect((await shell("ls")).denial).toBeDefined();
  env.TOLDYOU_OFF = "1";
  expect((await shell("ls")).raw).toBeUndefined();
});

test("where nothing can be written, a guard still denies and a nudge does not deny for ever", async () => {
  const { shell, begin, store, write } = hooked({
    p: { type: "protocol" },
    g: { type: "guard", triggers: { commandPatterns: ["^rm"] } },
    n: { type: "nudge", triggers: ON_LS },
  });
  rmSync(store.state, { recursive: true });
  write("store/state", "not a folder");
  expect((await begin()).lessons).toEqual(["p"]);
  expect((await shell("rm a")).lessons).toEqual(["g"]);
  expect((await shell("ls")).raw).toBeUndefined();
});

test("a session id cannot lead out of the store", async () => {
  const { shell, store } = hooked({ h: { triggers: ON_LS } });
  expect((await shell("ls", { session_id: `../../../${"x".repeat(400)}` })).lessons).toEqual(["h"]);
  expect(readdirSync(join(store.state, "hooks", "sessions"))).toHaveLength(1);
});

test("no payload makes a hook throw or deny", async () => {
  const { runtime, payload } = hooked({ h: { triggers: { ...ON_LS, errorPatterns: ["x"], keywords: ["x"] } } });
  const name = fc.constantFrom("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure");
  const keys = ["cwd", "session_id", "prompt", "tool_name", "tool_input", "tool_response", "error", "event"];
  const fields = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue());
  const text = fc.oneof(
    fc.string(),
    fc.json(),
    fc.tuple(name, fields).map((parts) => payload(...parts)),
  );
  const quiet = async (agent, input) => {
    expect(await respond(runtime, agent, input)).not.toMatch(/deny|block/);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom("claude-code", "codex", "pi"), text, quiet));
});

test("with guards on, no other field of a payload gets a forbidden call through", async () => {
  const guards = { sendGate: { enabled: true }, deleteGuard: { enabled: true }, goGate: { enabled: true } };
  const { runtime, payload } = hooked({ g: { type: "guard", triggers: ON_LS } }, { guards });
  const some = (...keys) =>
    fc.dictionary(fc.constantFrom(...keys), fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string()));
  const fields = some("cwd", "session_id", "agent_id", "transcript_path", "source", "prompt", "tool_use_id");
  const input = some("description", "workdir", "cwd", "path", "file_path", "timeout", "input");
  const denies = async (agent, command, others, more) => {
    const text = payload("PreToolUse", { ...others, tool_name: "Bash", tool_input: { ...more, command } });
    expect(await respond(runtime, agent, text)).toContain('"deny"');
  };
  const commands = fc.constantFrom("ls", "git push", "rm -rf ~/.ssh");
  await fc.assert(fc.asyncProperty(fc.constantFrom("claude-code", "codex"), commands, fields, input, denies), {
    seed: 1,
  });
});

test("no damage to a file in state/ lifts a guard or brings an order back", async () => {
  const { shell, prompt, store } = hooked(
    { g: { type: "guard", triggers: ON_LS } },
    { guards: { sendGate: { enabled: true } } },
  );
  const survives = async (start, length, byte) => {
    rmSync(store.state, { recursive: true, force: true });
    await prompt("push it");
    await prompt("now fix the typo");
    for (const name of readdirSync(store.state, { recursive: true })) {
      const file = join(store.state, name);
      if (!statSync(file).isFile()) continue;
      const bytes = readFileSync(file);
      const from = Math.floor(start * bytes.length);
      writeFileSync(file, bytes.fill(byte, from, Math.min(bytes.length, from + length)));
    }
    expect((await shell("ls")).lessons).toEqual(["g"]);
    expect((await shell("git push")).denial).toContain("does not tell you to push");
    await prompt("push it");
    expect((await shell("git push")).raw).toBeUndefined();
  };
  const share = fc.nat(99).map((percent) => percent / 100);
  await fc.assert(fc.asyncProperty(share, fc.constantFrom(1, 8, 9_999), fc.constantFrom(0, 32, 49), survives), {
    seed: 1,
    numRuns: 30,
  });
});
