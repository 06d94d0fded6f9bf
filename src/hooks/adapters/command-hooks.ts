// The part of the contract that Claude Code and Codex share.
import type { Host } from "../../home/home.ts";
import { callOf } from "../../policy/guards/call-of.ts";
import { type Fields, textOf } from "./adapter.ts";
import type { Happening, HookEvent, Reply } from "./event.ts";

const MACHINE_SOURCES = ["system", "loop_wakeup", "schedule_wakeup", "poll_event"];

export function readCommonEvent(payload: Fields, host: Host): HookEvent {
  const transcript = textOf(payload.transcript_path);
  return {
    name: textOf(payload.hook_event_name) ?? "",
    happening: commonHappening(payload),
    session: textOf(payload.session_id) ?? transcript ?? "unknown",
    subagent: textOf(payload.agent_id),
    cwd: textOf(payload.cwd) ?? host.cwd,
    transcript,
    turn: textOf(payload.prompt_id ?? payload.turn_id),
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
      // A sub-agent's prompt is written by another agent.
      if (payload.agent_id || MACHINE_SOURCES.includes(textOf(payload.source) ?? "")) return undefined;
      return { kind: "prompt", text: textOf(payload.prompt) ?? "" };
    case "PreToolUse":
      return { kind: "call", call: callOf(payload.tool_name, payload.tool_input) };
    case "Stop":
      return payload.agent_id ? undefined : { kind: "finish", again: payload.stop_hook_active === true };
    default:
      return undefined;
  }
}

/** Codex runs a denied call if the reply has any key that it does not know. */
export function writeCommonReply({ context, denial, input, notice }: Reply, event: HookEvent): object {
  if (event.happening?.kind === "finish") return { decision: "block", reason: denial };
  const output = denial
    ? { permissionDecision: "deny", permissionDecisionReason: denial }
    : { additionalContext: context, updatedInput: input };
  return {
    hookSpecificOutput: denial || context || input ? { hookEventName: event.name, ...output } : undefined,
    systemMessage: notice,
  };
}
