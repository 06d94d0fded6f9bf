// The part of the contract that Claude Code and Codex share.
import type { Host } from "../../home/home.ts";
import type { Happening, HookEvent, Reply } from "../event.ts";
import { callOf, type Fields, textOf } from "./adapter.ts";

export function readCommonEvent(payload: Fields, host: Host): HookEvent {
  const transcript = textOf(payload.transcript_path);
  return {
    name: textOf(payload.hook_event_name) ?? "",
    happening: commonHappening(payload),
    session: textOf(payload.session_id) ?? transcript ?? "unknown",
    subagent: textOf(payload.agent_id),
    cwd: textOf(payload.cwd) ?? host.cwd,
    transcript,
    attended: () => true,
  };
}

function commonHappening(payload: Fields): Happening | undefined {
  switch (payload.hook_event_name) {
    case "SessionStart":
      return {
        kind: "start",
        reason: payload.source === "compact" || payload.source === "clear" ? "compaction" : "session",
      };
    case "SubagentStart":
      return { kind: "start", reason: "subagent" };
    case "UserPromptSubmit":
      // What a sub-agent is told, another agent wrote.
      return payload.agent_id ? undefined : { kind: "prompt", text: textOf(payload.prompt) ?? "" };
    case "PreToolUse":
      return { kind: "call", call: callOf(payload.tool_name, payload.tool_input) };
    default:
      return undefined;
  }
}

/** Codex runs a denied call if the reply has any key that it does not know. */
export function writeCommonReply({ context, denial, input, notice }: Reply, event: HookEvent): object {
  const output = denial
    ? { permissionDecision: "deny", permissionDecisionReason: denial }
    : { additionalContext: context, updatedInput: input };
  return {
    hookSpecificOutput: denial || context || input ? { hookEventName: event.name, ...output } : undefined,
    systemMessage: notice,
  };
}
