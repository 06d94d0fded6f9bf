// opencode has no command hooks. The payload comes from opencode-plugin.ts, which also acts on the reply.
import { callOf } from "../../policy/guards/call-of.ts";
import { type Adapter, type Fields, textOf } from "./adapter.ts";
import type { Happening } from "./event.ts";

export const opencode: Adapter = {
  hintsAfterCall: true,
  read(payload, host) {
    return {
      name: textOf(payload.type) ?? "",
      happening: happeningOf(payload),
      session: textOf(payload.sessionID) ?? "unknown",
      subagent: textOf(payload.subagent),
      cwd: textOf(payload.directory) ?? host.cwd,
      lastMessage: textOf(payload.lastMessage),
      attended: () => false,
    };
  },
  write: ({ context, denial }) => ({ context, denial }),
};

function happeningOf(payload: Fields): Happening | undefined {
  const call = () => callOf(payload.tool, payload.args);
  switch (payload.type) {
    case "session_start":
      // The reply goes into the system prompt, which is not stored, so a resumed session needs it again.
      return { kind: "start", reason: payload.subagent ? "subagent" : "session", forgotten: true };
    case "prompt":
      return payload.subagent ? undefined : { kind: "prompt", text: textOf(payload.text) ?? "" };
    case "tool_call":
      return { kind: "call", call: call() };
    case "tool_result": {
      // A command that fails is no error to opencode. One that was stopped or left running has no exit code.
      const ended = !/^(?:bash|shell)$/.test(String(payload.tool)) || payload.exit === 0;
      const outcome = payload.failed || payload.exit ? "failed" : ended ? "ok" : "unfinished";
      return { kind: "result", call, output: textOf(payload.output) ?? "", outcome };
    }
    case "idle":
      return payload.subagent ? undefined : { kind: "finish", again: false };
    default:
      return undefined;
  }
}
