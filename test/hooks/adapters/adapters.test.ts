import { expect, test } from "vitest";
import { hooked, ON_LS } from "../hooked.ts";

const lessons = {
  sql: { triggers: { pathPatterns: ["db/*.sql"], toolNames: ["edit"] } },
  fix: { triggers: { errorPatterns: ["^no such table"] } },
  stop: { type: "guard", triggers: ON_LS },
};
const ERROR = "Exit code 1\nno such table: users";

test("Claude Code: a failure brings its fix, and an interrupt or a success does not", async () => {
  const { send } = hooked(lessons);
  expect((await send("PostToolUseFailure", { error: ERROR, is_interrupt: true })).raw).toBeUndefined();
  expect((await send("PostToolUse", { tool_name: "Bash", tool_response: { stdout: ERROR } })).raw).toBeUndefined();
  const { raw, lessons: said } = await send("PostToolUseFailure", { error: ERROR, is_interrupt: false });
  expect([raw.hookSpecificOutput.hookEventName, ...said]).toEqual(["PostToolUseFailure", "fix"]);
});

test("Codex: a patch is an edit of its files, and its text is no command", async () => {
  const command = "*** Begin Patch\n*** Update File: db/up.sql\nls\n*** End Patch\n";
  const { send } = hooked(lessons);
  expect((await send("PreToolUse", { tool_name: "apply_patch", tool_input: { command } }, "codex")).lessons).toEqual([
    "sql",
  ]);
});

test.each([
  [0, []],
  [1, ["fix"]],
  [undefined, ["fix"]],
])("Codex: with exit code %s in the transcript, matching output brings %j", async (exit_code, expected) => {
  const { send, transcript } = hooked(lessons);
  const transcript_path = transcript(
    { payload: { item: { id: "exec-1", exit_code } } },
    { payload: { item: { id: "exec-12", exit_code: exit_code === 0 ? 1 : 0 } } },
  );
  const fields = { tool_name: "Bash", tool_use_id: "exec-1", tool_response: ERROR, transcript_path };
  expect((await send("PostToolUse", fields, "codex")).lessons).toEqual(expected);
});

test("Pi: a denial blocks, and a lesson is a hidden custom message", async () => {
  const { send } = hooked(lessons);
  const reply = async (event) => (await send("", { event, sessionId: "p1" }, "pi")).raw;
  const message = (id) => ({ customType: "toldyou", display: false, content: expect.stringContaining(`Remedy ${id}`) });
  expect(await reply({ type: "tool_call", toolName: "bash", input: { command: "ls" } })).toEqual({
    block: true,
    reason: expect.stringMatching(/^\[toldyou\] /),
  });
  expect(await reply({ type: "tool_call", toolName: "edit", input: { path: "db/up.sql" } })).toEqual({
    message: message("sql"),
  });
  const content = [{ type: "text", text: ERROR }];
  expect(await reply({ type: "tool_result", content, isError: false })).toBeUndefined();
  expect(await reply({ type: "tool_result", content, isError: true })).toEqual({ message: message("fix") });
});

test("Pi: text from an extension gives no order", async () => {
  const { send } = hooked({}, { guards: { sendGate: { enabled: true } } });
  const reply = async (event) => (await send("", { event, sessionId: "p1" }, "pi")).raw;
  const push = { type: "tool_call", toolName: "bash", input: { command: "git push" } };
  await reply({ type: "input", text: "push it", source: "extension" });
  expect(await reply(push)).toMatchObject({ block: true });
  await reply({ type: "input", text: "push it", source: "interactive" });
  expect(await reply(push)).toBeUndefined();
});
