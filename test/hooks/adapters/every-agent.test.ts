import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { respond } from "../../../src/hooks/respond.ts";
import { installHooks } from "../../../src/setup/hooks/install.ts";
import { thisProgram } from "../../../src/setup/hooks/this-program.ts";
import { hooked } from "../hooked.ts";

const LESSONS = {
  protocol: { type: "protocol" },
  keyword: { triggers: { keywords: ["invoice"] } },
  hint: { triggers: { commandPatterns: ["^pwd"] } },
  fix: { triggers: { errorPatterns: ["ledger is locked"] } },
  guard: { type: "guard", triggers: { commandPatterns: ["^touch"] } },
  check: { type: "check", check: { when: ["*.ts"], ran: ["^lint"] } },
};
const OUTPUT = "ledger is locked";

const named = (hook_event_name, fields = {}) => ({ hook_event_name, ...fields });
const cursorTool = (name, command, fields) => named(name, { tool_name: "Shell", tool_input: { command }, ...fields });

const CURSOR = {
  common: (cwd) => ({ conversation_id: "c1", cursor_version: "3.20", cwd: "", workspace_roots: [cwd] }),
  start: named("sessionStart"),
  prompt: (prompt) => named("beforeSubmitPrompt", { prompt }),
  call: (command) => cursorTool("preToolUse", command),
  result: (command, exitCode) =>
    cursorTool("postToolUse", command, { tool_output: JSON.stringify({ exitCode, stdout: OUTPUT }) }),
  edit: (file_path) => named("postToolUse", { tool_name: "Write", tool_input: { file_path } }),
  finish: named("stop", { status: "completed", loop_count: 0 }),
  context: (reply) => reply.additional_context,
  denial: (reply) => reply.permission === "deny" && reply.agent_message,
  sentBack: (reply) => reply.followup_message,
};

const COPILOT_REPLIES = {
  context: (reply) => reply.additionalContext,
  denial: (reply) => reply.permissionDecision === "deny" && reply.permissionDecisionReason,
  sentBack: (reply) => reply.decision === "block" && reply.reason,
};
const copilotOutput = (code) => `${OUTPUT}\n<shellId: 0 completed with exit code ${code}>`;

/** Each agent's payloads, and where it looks in a reply. */
const CONTRACTS = {
  cursor: CURSOR,
  "claude-code, run by Cursor": CURSOR,
  gemini: {
    common: (cwd) => ({ session_id: "g1", cwd }),
    start: named("SessionStart", { source: "startup" }),
    prompt: (prompt) => named("BeforeAgent", { prompt }),
    call: (command) => named("BeforeTool", { tool_name: "run_shell_command", tool_input: { command } }),
    result: (command, code) =>
      named("AfterTool", {
        ...{ tool_name: "run_shell_command", tool_input: { command } },
        tool_response: { llmContent: `Output: ${OUTPUT}${code ? `\nExit Code: ${code}` : ""}` },
      }),
    edit: (file_path) => named("AfterTool", { tool_name: "replace", tool_input: { file_path }, tool_response: {} }),
    finish: named("AfterAgent", { stop_hook_active: false }),
    context: (reply) =>
      reply.hookSpecificOutput?.hookEventName !== "BeforeTool" && reply.hookSpecificOutput?.additionalContext,
    denial: (reply) => reply.decision === "deny" && reply.reason,
    sentBack: (reply) => reply.decision === "deny" && reply.reason,
  },
  copilot: {
    common: (cwd) => ({ session_id: "p1", cwd }),
    start: named("SessionStart", { source: "new" }),
    prompt: (prompt) => named("UserPromptSubmit", { prompt }),
    call: (command) => named("PreToolUse", { tool_name: "Bash", tool_input: { command } }),
    result: (command, code) =>
      named("PostToolUse", {
        ...{ tool_name: "Bash", tool_input: { command } },
        tool_result: { result_type: "success", text_result_for_llm: copilotOutput(code) },
      }),
    edit: (path) => named("PostToolUse", { tool_name: "Write", tool_input: { path } }),
    finish: named("Stop", { stop_hook_active: false }),
    ...COPILOT_REPLIES,
  },
  "copilot, in camelCase": {
    common: (cwd) => ({ sessionId: "p1", cwd }),
    start: { source: "new" },
    prompt: (prompt) => ({ prompt }),
    call: (command) => ({ toolName: "bash", toolArgs: JSON.stringify({ command }) }),
    result: (command, code) => ({
      ...{ toolName: "bash", toolArgs: { command } },
      toolResult: { resultType: "success", textResultForLlm: copilotOutput(code) },
    }),
    edit: (path) => ({ toolName: "create", toolArgs: { path }, toolResult: { resultType: "success" } }),
    finish: { stopReason: "end_turn" },
    ...COPILOT_REPLIES,
  },
  opencode: {
    common: (directory) => ({ sessionID: "o1", directory }),
    start: { type: "session_start" },
    prompt: (text) => ({ type: "prompt", text }),
    call: (command) => ({ type: "tool_call", tool: "bash", args: { command } }),
    result: (command, exit) => ({ type: "tool_result", tool: "bash", args: { command }, output: OUTPUT, exit }),
    edit: (filePath) => ({ type: "tool_result", tool: "write", args: { filePath } }),
    finish: { type: "idle" },
    context: (reply) => reply.context,
    denial: (reply) => reply.denial,
    sentBack: (reply) => reply.denial,
  },
};

function speaking(name, config = {}) {
  const box = hooked(LESSONS, config);
  const send = async (fields, agent = name.split(",")[0]) =>
    JSON.parse(
      (await respond(box.runtime, agent, JSON.stringify({ ...CONTRACTS[name].common(box.cwd), ...fields }))) || "{}",
    );
  return { ...box, send };
}

describe.each(Object.keys(CONTRACTS))("%s", (name) => {
  const { start, prompt, call, result, edit, finish, context, denial, sentBack } = CONTRACTS[name];

  test("each kind of lesson arrives where the agent reads it", async () => {
    const { send } = speaking(name);
    expect(context(await send(start))).toContain("Remedy protocol");
    expect(context(await send(prompt("Total the invoices")))).toContain("Remedy keyword");
    expect(`${context(await send(call("pwd")))} ${context(await send(result("pwd", 0)))}`).toContain("Remedy hint");
    expect(await send(result("open", 0))).toEqual({});
    expect(context(await send(result("open", 3)))).toContain("Remedy fix");
    expect(denial(await send(call("touch x")))).toContain("Remedy guard");
  });

  test("send-gate stops a push until the person asks for one", async () => {
    const { send } = speaking(name, { guards: { sendGate: { enabled: true } } });
    await send(prompt("Fix the typo"));
    expect(denial(await send(call("git push")))).toContain("send-gate");
    await send(prompt("Push it"));
    expect(await send(call("git push"))).toEqual({});
  });

  test("a check sends it back once, also when that comes back as a prompt, and passes after its command", async () => {
    const { send, cwd } = speaking(name);
    const edited = () => send(edit(join(cwd, "a.ts")));
    await edited();
    await send(result("lint", 1));
    const said = sentBack(await send(finish));
    expect(said).toContain("Remedy check");
    await send(prompt(said));
    await edited();
    expect(await send(finish)).toEqual({});
    await edited();
    await send(result("lint", 0));
    expect(await send(finish)).toEqual({});
  });
});

test("with both installed, only Cursor's own hook answers Cursor", async () => {
  const box = speaking("cursor");
  installHooks({ ...box, program: thisProgram() }, ["claude-code", "cursor"]);
  expect(await box.send(CURSOR.call("touch x"), "claude-code")).toEqual({});
  expect(await box.send(CURSOR.call("touch x"))).toMatchObject({ permission: "deny" });
});

test.each(["gemini", "copilot"])("%s drops the start's lessons on resuming, so they are said again", async (name) => {
  const { send } = speaking(name);
  const { start, context } = CONTRACTS[name];
  await send(start);
  expect(context(await send({ ...start, source: "resume" }))).toContain("Remedy protocol");
});

test("Cursor is not sent back after the person has stopped it", async () => {
  const { send, cwd } = speaking("cursor");
  await send(CURSOR.edit(join(cwd, "a.ts")));
  expect(await send({ ...CURSOR.finish, status: "aborted" })).toEqual({});
});

test("Copilot CLI: protocols return once after a compaction, and a sub-agent's task and finish are not the person's", async () => {
  const { send, cwd } = speaking("copilot");
  const { start, result, edit, prompt, finish } = CONTRACTS.copilot;
  await send(start);
  await send(named("PreCompact"));
  expect((await send(result("true", 0))).additionalContext).toContain("Remedy protocol");
  expect(await send(result("true", 0))).toEqual({});
  const child = { session_id: "child", agent_id: "child", parent_agent_id: "p1" };
  for (const event of [edit(join(cwd, "a.ts")), prompt("An invoice"), finish])
    expect(await send({ ...event, ...child })).toEqual({});
  expect((await send(finish)).decision).toBe("block");
});
