import { expect, test } from "vitest";
import { readRows } from "../../support/read-rows.ts";

const row = (type, payload, timestamp = "2026-05-04T09:00:00Z") => ({ timestamp, type, payload });
const meta = (fields) => row("session_meta", { id: "thread-1", cwd: "/home/dev/shop", source: "cli", ...fields });
const typed = (message) => row("event_msg", { type: "user_message", message });
const call = (call_id, name, input) =>
  row("response_item", { type: "function_call", call_id, name, arguments: JSON.stringify(input) });
const output = (call_id, text) => row("response_item", { type: "function_call_output", call_id, output: text });

test("only the request under IDE context is typed, and canned text is not", () => {
  const rows = [
    meta(),
    typed("# Context from my IDE\n## My request for Codex:\nFix it"),
    typed("Implement the plan."),
    typed("Implement the plan but skip step two"),
  ];
  expect(readRows(rows).prompts()).toEqual(["Fix it", "Implement the plan but skip step two"]);
});

test.each([
  ["exec", "headless"],
  [{ subagent: { thread_spawn: { parent_thread_id: "p" } } }, "subagent"],
])("a session from %j has no prompts", (source, mode) => {
  const { prompts, sessions } = readRows([meta({ source }), meta(), typed("Looks ordinary")]);
  expect([prompts(), sessions[0].mode]).toEqual([[], mode]);
});

test("a legacy fork's restamped copies keep their ids, and the same words typed twice stay two", () => {
  const history = [meta(), typed("continue"), typed("continue")];
  const forkedAt = "2026-05-05T00:00:00Z";
  const copies = [meta({ id: "thread-2", forked_from_id: "thread-1" }), ...history].map((one) => ({
    ...one,
    timestamp: forkedAt,
  }));
  const fork = readRows([...copies, { ...typed("new"), timestamp: "2026-05-05T00:01:00Z" }]).of("prompt");
  const ids = readRows(history)
    .of("prompt")
    .map(({ id }) => id);
  expect(new Set(ids).size).toBe(2);
  expect(fork).toMatchObject([
    { id: ids[0], copied: true },
    { id: ids[1], copied: true },
    { text: "new", copied: false },
  ]);
});

test("a sub-agent's copy of its parent's rows is skipped", () => {
  const rows = [
    meta({ subagent_history_start_ordinal: 3 }),
    typed("copied"),
    row("event_msg", { type: "turn_aborted", reason: "interrupted" }),
  ];
  expect(readRows(rows.map((one, ordinal) => ({ ...one, ordinal }))).moments).toEqual([]);
});

test("a command that fails during a later poll keeps the failure", () => {
  const rows = [
    meta(),
    call("a", "exec_command", { cmd: "make" }),
    output("a", "Wall time: 1\nProcess running with session ID 7\nOutput:\nbuilding\n"),
    call("b", "write_stdin", { session_id: 7 }),
    output("b", "Wall time: 1\nProcess exited with code 2\nOutput:\nlink error"),
  ];
  expect(readRows(rows).of("call")).toMatchObject([
    { text: "make", outcome: "failed", error: "building\nlink error" },
    { tool: "status", outcome: "ok" },
  ]);
});

test.each([
  ["ok", "Exit code: 0\nOutput:\nProcess exited with code 1"],
  ["rejected", "exec command rejected by user"],
  ["cancelled", "aborted by user after 1.9s"],
  ["blocked", "Command blocked by PreToolUse hook: no"],
  ["failed", "apply_patch verification failed: no such lines"],
  ["failed", "exec_command failed: SandboxDenied { message: Operation not permitted }"],
])("a call is %s after %j", (outcome, text) => {
  expect(readRows([meta(), call("a", "exec_command", { cmd: "x" }), output("a", text)]).of("call")).toMatchObject([
    { outcome },
  ]);
});

test("a completed script does not prove that its command worked", () => {
  const script = row("response_item", {
    type: "custom_tool_call",
    call_id: "a",
    name: "exec",
    input: "await tools.exec_command({cmd: 'make'})",
  });
  expect(readRows([meta(), script, output("a", "Script completed\nOutput:\n")]).of("call")).toMatchObject([
    { text: "make", outcome: "unknown" },
  ]);
});

test("a command that a script computes counts once, as it really ran", () => {
  const script = row("response_item", {
    type: "custom_tool_call",
    call_id: "a",
    name: "exec",
    input: "await tools.exec_command({cmd: 'make ' + target})",
  });
  const item = { type: "CommandExecution", id: "e", command: ["bash", "-lc", "make all"], exit_code: 0 };
  const rows = [
    meta(),
    script,
    row("event_msg", { type: "item_completed", item }),
    output("a", "Script completed\nOutput:\n"),
  ];
  expect(readRows(rows).of("call")).toMatchObject([{ text: "make all", outcome: "ok" }]);
});

test("a repeated token total counts once, without the cached input", () => {
  const last_token_usage = { input_tokens: 100, cached_input_tokens: 80, output_tokens: 5 };
  const count = (total_tokens) =>
    row("event_msg", { type: "token_count", info: { total_token_usage: { total_tokens }, last_token_usage } });
  const usage = readRows([meta(), row("turn_context", { model: "m" }), count(105), count(105), count(210)]).of("usage");
  expect(usage).toMatchObject(Array(2).fill({ model: "m", inputTokens: 20, cachedTokens: 80, outputTokens: 5 }));
});
