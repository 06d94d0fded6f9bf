// Pi has no command hooks. The payload comes from pi-extension.ts, which also acts on the reply.

import { callOf } from "../../policy/guards/call-of.ts";
import { type Content, contentText } from "../../transcripts/moments/content-text.ts";
import { type Adapter, type Fields, fieldsOf, textOf } from "./adapter.ts";
import type { Happening } from "./event.ts";

export interface PiMessage {
  customType: string;
  content: string;
  display: boolean;
}

export interface PiReply {
  block?: true;
  reason?: string;
  message?: PiMessage;
  notice?: string;
}

export const pi: Adapter = {
  read(payload, host) {
    const event = fieldsOf(payload.event);
    const transcript = textOf(payload.sessionFile);
    return {
      name: textOf(event.type) ?? "",
      happening: happeningOf(event),
      session: textOf(payload.sessionId) ?? transcript ?? "unknown",
      cwd: textOf(payload.cwd) ?? host.cwd,
      transcript,
      attended: () => payload.mode === "tui",
    };
  },
  write({ context, denial, notice }): PiReply {
    if (denial) return { block: true, reason: denial };
    return { message: context ? { customType: "toldyou", content: context, display: false } : undefined, notice };
  },
};

function happeningOf(event: Fields): Happening | undefined {
  switch (event.type) {
    case "session_start":
      return { kind: "start", reason: "session" };
    case "session_compact":
      return { kind: "start", reason: "compaction" };
    case "input":
      if (event.source === "extension") return undefined;
      return { kind: "prompt", text: textOf(event.text) ?? "", midTurn: Boolean(event.streamingBehavior) };
    case "tool_call":
      return { kind: "call", call: callOf(event.toolName, event.input) };
    case "tool_result":
      return {
        kind: "result",
        call: () => callOf(event.toolName, event.input),
        output: contentText(event.content as Content),
        outcome: event.isError === true ? "failed" : "ok",
      };
    case "agent_before_settle":
      return { kind: "finish", again: (event.outcome ?? "completed") !== "completed" };
    default:
      return undefined;
  }
}
