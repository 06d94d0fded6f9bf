import { callOf } from "../../policy/guards/call-of.ts";
import { codexExitCode, isHeadlessCodex } from "../../transcripts/live-tail.ts";
import { type Content, contentText } from "../../transcripts/moments/content-text.ts";
import { type Adapter, type Fields, fieldsOf, textOf } from "./adapter.ts";
import { readCommonEvent, writeCommonReply } from "./command-hooks.ts";
import type { Happening } from "./event.ts";

export const codex: Adapter = {
  read(payload, host) {
    const event = readCommonEvent(payload, host);
    const happening = event.name === "PostToolUse" ? afterTool(payload) : event.happening;
    return { ...event, happening, attended: () => !event.transcript || !isHeadlessCodex(event.transcript) };
  },
  write: writeCommonReply,
};

function afterTool({
  tool_name,
  tool_input,
  tool_response,
  tool_use_id,
  transcript_path,
}: Fields): Happening | undefined {
  const result = { kind: "result", call: () => callOf(tool_name, tool_input) } as const;
  const { isError, content } = fieldsOf(tool_response);
  if (isError === true) return { ...result, output: contentText(content as Content), outcome: "failed" };
  const output = textOf(tool_response) ?? "";
  if (tool_name === "apply_patch")
    return { ...result, output, outcome: /^Exit code: [1-9]/.test(output) ? "failed" : "ok" };
  if (tool_name !== "Bash") return undefined;
  const [transcript, callId] = [textOf(transcript_path), textOf(tool_use_id)];
  // The payload has no exit code.
  const outcome = () => {
    const code = transcript && callId ? codexExitCode(transcript, callId) : undefined;
    return code === undefined ? "unknown" : code === 0 ? "ok" : "failed";
  };
  return { ...result, output, outcome };
}
