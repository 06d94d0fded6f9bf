import { expect, test, vi } from "vitest";
import { pauseHooks, resumeHooks } from "../../src/hooks/state/switch.ts";
import * as guards from "../../src/policy/guards/guards.ts";
import { hooked } from "./hooked.ts";

vi.mock("../../src/policy/guards/guards.ts", { spy: true });

const withGuard = (name, settings = {}, lessons = {}) =>
  hooked(lessons, { guards: { [name]: { enabled: true, ...settings } } });
const RUNAWAY = { commandPatterns: ["^echo (a+)+$"] };
const RUNS_AWAY = `echo ${"a".repeat(60)}b`;

test("an order lasts until the next typed prompt, and reaches sub-agents", async () => {
  const { prompt, shell } = withGuard("sendGate");
  expect((await shell("git push")).denial).toMatch(/^\[toldyou\] /);
  await prompt("push it");
  await prompt("<task-notification>done</task-notification>");
  expect((await shell("git push", { agent_id: "child" })).raw).toBeUndefined();
  expect((await shell("git push", { session_id: "s2" })).denial).toBeDefined();
  await prompt("now fix the typo");
  expect((await shell("git push")).denial).toBeDefined();
});

test("an order does not outlive a prompt that came during a pause", async () => {
  const { prompt, shell, store } = withGuard("sendGate");
  await prompt("push it");
  pauseHooks(store);
  await prompt("now fix the typo");
  resumeHooks(store);
  expect((await shell("git push")).denial).toBeDefined();
});

const question = [{ type: "text", text: "Tests pass. Shall I push?" }];
test.each([
  { type: "assistant", message: { role: "assistant", content: question } },
  { type: "response_item", payload: { type: "message", role: "assistant", content: question } },
])("a yes answers the question at the end of the transcript: $type", async (row) => {
  const { prompt, shell, transcript } = withGuard("sendGate");
  await prompt("yes");
  expect((await shell("git push")).denial).toBeDefined();
  await prompt("yes", { transcript_path: transcript(row, { message: { role: "user", content: "assistant" } }) });
  expect((await shell("git push")).raw).toBeUndefined();
});

test("a yes in the agent's own dialog is an order, and a no is not", async () => {
  const { send, shell } = withGuard("sendGate");
  const answer = (text) =>
    send("PostToolUse", { tool_name: "AskUserQuestion", tool_response: { answers: { "Shall I push?": text } } });
  await answer("No");
  expect((await shell("git push")).denial).toBeDefined();
  await answer("Yes (Recommended)");
  expect((await shell("git push")).raw).toBeUndefined();
});

test("accepting a plan is a go", async () => {
  const { send, prompt, cwd } = withGuard("goGate");
  const write = () => send("PreToolUse", { tool_name: "Write", tool_input: { file_path: `${cwd}/src/a.ts` } });
  expect((await prompt("Refactor the whole codebase to use the new API")).context).toMatch(/^\[toldyou\] /);
  expect((await write()).denial).toBeDefined();
  await send("PostToolUse", { tool_name: "ExitPlanMode" });
  expect((await write()).raw).toBeUndefined();
});

test("a required skill counts as loaded until compaction", async () => {
  const { send, begin, write, cwd } = withGuard("skillRouter", { required: { shop: "style" } });
  write("shop/.claude/skills/style/SKILL.md", "Use tabs.");
  const edit = () => send("PreToolUse", { tool_name: "Edit", tool_input: { file_path: `${cwd}/src/a.ts` } });
  expect((await edit()).denial).toBeDefined();
  await send("PreToolUse", { tool_name: "Skill", tool_input: { skill: "style" } });
  expect((await edit()).raw).toBeUndefined();
  await begin("compact");
  expect((await edit()).denial).toBeDefined();
});

test("a sub-agent's model is changed without approving the call", async () => {
  const tool_input = { subagent_type: "Explore", prompt: "Find the router" };
  expect((await withGuard("cheapFanout").send("PreToolUse", { tool_name: "Agent", tool_input })).raw).toEqual({
    hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: { ...tool_input, model: "haiku" } },
  });
});

test("a built-in guard that throws denies the calls that it watches, and no others", async () => {
  const { shell, send } = withGuard("deleteGuard");
  vi.mocked(guards.judgeCall).mockImplementationOnce(() => {
    throw new Error("disk on fire");
  });
  expect((await send("PreToolUse", { tool_name: "Read", tool_input: { file_path: "a" } })).raw).toBeUndefined();
  expect((await shell("rm -r dist")).denial).toMatch(/^\[toldyou\] .*delete-guard.*disk on fire/);
});

test("a built-in guard that never returns denies the call", async () => {
  vi.mocked(guards.judgeCall).mockImplementationOnce(() => {
    for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  });
  expect((await withGuard("sendGate").shell("gh pr list")).denial).toMatch(/timed out/);
});

test("a pattern that runs away denies the call if it is a guard's, and is ignored if it is a hint's", async () => {
  expect((await hooked({ g: { type: "guard", triggers: RUNAWAY } }).shell(RUNS_AWAY)).denial).toMatch(/not be checked/);
  expect((await hooked({ h: { triggers: RUNAWAY } }).shell(RUNS_AWAY)).raw).toBeUndefined();
});
