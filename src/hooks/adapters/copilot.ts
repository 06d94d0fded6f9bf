// Copilot CLI has two payloads. An event spelt `PreToolUse` in its settings gets the first, which toldyou installs.
// One spelt `preToolUse` gets the second, in camelCase and without the event's name.
import { join } from "node:path";
import { copilot as facts } from "../../agents/copilot.ts";
import { callOf } from "../../policy/guards/call-of.ts";
import { parseObject } from "../../text/parse-object.ts";
import { type Adapter, type Fields, fieldsOf, textOf } from "./adapter.ts";
import type { Happening, Outcome } from "./event.ts";

export const copilot: Adapter = {
  read(payload, host) {
    const name = textOf(payload.hook_event_name) ?? nameByFields(payload);
    // A sub-agent's events carry its own id as the session's.
    const session = textOf(payload.parent_agent_id ?? payload.session_id ?? payload.sessionId) ?? "unknown";
    const subagent = textOf(payload.agent_id ?? payload.agentId);
    return {
      name,
      happening: subagent && (name === "UserPromptSubmit" || name === "Stop") ? undefined : happeningOf(name, payload),
      session,
      subagent,
      cwd: textOf(payload.cwd) ?? host.cwd,
      transcript: join(facts.home(host), "session-state", session, "events.jsonl"),
      // A hook has no way to speak to the person.
      attended: () => false,
    };
  },
  write({ context, denial }, { happening }) {
    if (!denial) return { additionalContext: context };
    if (happening?.kind === "finish") return { decision: "block", reason: denial };
    return { permissionDecision: "deny", permissionDecisionReason: denial };
  },
};

function nameByFields(payload: Fields): string {
  if (payload.toolName) return payload.toolResult ? "PostToolUse" : payload.error ? "PostToolUseFailure" : "PreToolUse";
  if (payload.stopReason) return payload.agentName ? "SubagentStop" : "Stop";
  if (payload.agentName) return "SubagentStart";
  if (payload.trigger) return "PreCompact";
  return payload.source ? "SessionStart" : payload.prompt ? "UserPromptSubmit" : "";
}

function happeningOf(name: string, payload: Fields): Happening | undefined {
  const call = () => {
    const input = payload.tool_input ?? payload.toolArgs;
    return callOf(payload.tool_name ?? payload.toolName, (typeof input === "string" && parseObject(input)) || input);
  };
  switch (name) {
    case "SessionStart":
      // What is said at the start is not stored with the session.
      return { kind: "start", reason: "session", forgotten: payload.source === "resume" };
    case "SubagentStart":
      return { kind: "start", reason: "subagent" };
    case "PreCompact":
      return { kind: "compacting" };
    case "UserPromptSubmit": {
      const text = textOf(payload.prompt) ?? "";
      return text.startsWith("<system_notification>") ? undefined : { kind: "prompt", text };
    }
    case "PreToolUse":
      return { kind: "call", call: call() };
    case "PostToolUse": {
      const result = fieldsOf(payload.tool_result ?? payload.toolResult);
      const output = textOf(result.text_result_for_llm ?? result.textResultForLlm) ?? "";
      const isShell = /^(?:bash|powershell)$/i.test(String(payload.tool_name ?? payload.toolName));
      const failed = (result.result_type ?? result.resultType ?? "success") !== "success";
      return { kind: "result", call, output, outcome: failed ? "failed" : isShell ? shellOutcome(output) : "ok" };
    }
    case "PostToolUseFailure":
      return { kind: "result", call, output: textOf(payload.error) ?? "", outcome: "failed" };
    case "Stop":
      return { kind: "finish", again: payload.stop_hook_active === true };
    default:
      return undefined;
  }
}

/** Every command counts as a success. The last line of its output tells how it really ended. */
function shellOutcome(output: string): Outcome {
  const last = output.trimEnd().split("\n").at(-1) ?? "";
  const code = /^<.* exit code (-?\d+)>$/.exec(last)?.[1];
  if (code) return code === "0" ? "ok" : "failed";
  return /^<command .*(?:started|still running)/.test(last) ? "unfinished" : "ok";
}
