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

function afterTool({ tool_name, tool_response, tool_use_id, transcript_path }: Fields): Happening | undefined {
  const { isError, content } = fieldsOf(tool_response);
  if (isError === true) return { kind: "failure", output: contentText(content as Content), failed: () => true };
  if (tool_name !== "Bash") return undefined;
  const [transcript, callId] = [textOf(transcript_path), textOf(tool_use_id)];
  // The payload has no exit code. Where the transcript has none either, the matching error text has to do.
  const failed = () => !transcript || !callId || codexExitCode(transcript, callId) !== 0;
  return { kind: "failure", output: textOf(tool_response) ?? "", failed };
}
