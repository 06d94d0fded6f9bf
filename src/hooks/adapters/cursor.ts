import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cursor as facts } from "../../agents/cursor.ts";
import type { Host } from "../../home/home.ts";
import { callOf } from "../../policy/guards/call-of.ts";
import { parseObject } from "../../text/parse-object.ts";
import { type Adapter, type Fields, textOf } from "./adapter.ts";
import type { Happening } from "./event.ts";

export const cursor: Adapter = {
  hintsAfterCall: true,
  read(payload, host) {
    const [root] = [payload.workspace_roots].flat();
    return {
      name: textOf(payload.hook_event_name) ?? "",
      happening: happeningOf(payload),
      session: textOf(payload.conversation_id ?? payload.session_id) ?? "unknown",
      // `cwd` is often empty, and on Windows a root is spelt /c:/work.
      cwd:
        textOf(payload.cwd) ?? textOf(root)?.replace(/^\/(?=[a-z]:)/i, "") ?? host.env.CURSOR_PROJECT_DIR ?? host.cwd,
      transcript: textOf(payload.transcript_path),
      attended: () => false,
    };
  },
  // Before a call, a reply of any other shape would block it.
  write({ context, denial }, { happening }) {
    if (happening?.kind === "finish") return { followup_message: denial };
    if (denial) return { permission: "deny", agent_message: denial, user_message: denial };
    if (!context || happening?.kind === "call") return undefined;
    return { continue: happening?.kind === "prompt" || undefined, additional_context: context };
  },
};

/** Cursor also runs Claude Code's hooks, and gives them its own payload. */
export function isFromCursor(payload: Fields): boolean {
  return "cursor_version" in payload || "conversation_id" in payload;
}

/** Whether Cursor's own hooks get this event too, so that one of the two must keep silent. */
export function hasOwnHook(host: Host, { hook_event_name }: Fields): boolean {
  try {
    const text = readFileSync(join(facts.home(host), facts.hooks.file), "utf8");
    const hooks = parseObject<{ hooks?: Fields }>(text.trim())?.hooks;
    return / hook cursor\b/.test(hooks ? JSON.stringify(hooks[String(hook_event_name)] ?? "") : text);
  } catch {
    return false;
  }
}

function happeningOf(payload: Fields): Happening | undefined {
  const call = () => {
    const input = payload.tool_input;
    const name = textOf(payload.tool_name)?.replace(/^MCP:/, "mcp__");
    return callOf(name, (typeof input === "string" && parseObject(input)) || input);
  };
  switch (payload.hook_event_name) {
    case "sessionStart":
      return { kind: "start", reason: "session" };
    case "beforeSubmitPrompt":
      return { kind: "prompt", text: textOf(payload.prompt) ?? "" };
    case "preToolUse":
      return { kind: "call", call: call() };
    case "beforeShellExecution":
      return { kind: "call", call: callOf("Shell", { command: payload.command }) };
    case "afterFileEdit":
      return { kind: "result", call: () => callOf("Write", payload), output: "", outcome: "ok" };
    case "postToolUse": {
      const printed = textOf(payload.tool_output) ?? "";
      const { exitCode, stdout, stderr, output = [stdout, stderr].join("\n") } = parseObject<Fields>(printed) ?? {};
      const outcome = exitCode ? "failed" : payload.tool_name === "Shell" && exitCode !== 0 ? "unknown" : "ok";
      return { kind: "result", call, output: textOf(String(output).trim()) ?? printed, outcome };
    }
    case "postToolUseFailure":
      if (payload.is_interrupt === true || payload.failure_type === "permission_denied") return undefined;
      return { kind: "result", call, output: textOf(payload.error_message) ?? "", outcome: "failed" };
    case "stop":
      return {
        kind: "finish",
        again: Number(payload.loop_count) > 0 || (payload.status ?? "completed") !== "completed",
      };
    default:
      return undefined;
  }
}
