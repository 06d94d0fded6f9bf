import { callOf } from "../../policy/guards/call-of.ts";
import { type Adapter, type Fields, fieldsOf, textOf } from "./adapter.ts";
import { readCommonEvent, writeCommonReply } from "./command-hooks.ts";
import type { Happening } from "./event.ts";

export const claudeCode: Adapter = {
  read(payload, host) {
    const event = readCommonEvent(payload, host);
    const attended = () => host.env.CLAUDE_CODE_SESSION_ATTENDED !== "0";
    return { ...event, happening: event.happening ?? afterTool(payload), attended };
  },
  write: writeCommonReply,
};

function afterTool(payload: Fields): Happening | undefined {
  const { hook_event_name, tool_name, tool_input, tool_response, error, is_interrupt } = payload;
  const call = () => callOf(tool_name, tool_input);
  if (hook_event_name === "PostToolUseFailure") {
    return {
      kind: "result",
      call,
      output: textOf(error) ?? "",
      outcome: is_interrupt === true ? "unfinished" : "failed",
    };
  }
  if (hook_event_name !== "PostToolUse") return undefined;
  // This tool succeeds only when the person accepts the plan.
  if (tool_name === "ExitPlanMode") {
    const plan = textOf(fieldsOf(tool_response).plan);
    return { kind: "answer", answers: [{ question: plan ? `${plan}\nProceed?` : "", answer: "go" }] };
  }
  if (tool_name !== "AskUserQuestion") {
    const { stdout, stderr, interrupted, backgroundTaskId } = fieldsOf(tool_response);
    const unfinished = interrupted || backgroundTaskId || fieldsOf(tool_input).run_in_background;
    return { kind: "result", call, output: [stdout, stderr].join("\n"), outcome: unfinished ? "unfinished" : "ok" };
  }
  const given = Object.entries(fieldsOf(fieldsOf(tool_response).answers));
  return { kind: "answer", answers: given.map(([question, answer]) => ({ question, answer: textOf(answer) ?? "" })) };
}
