import { callOf } from "../../policy/guards/call-of.ts";
import { type Content, contentText } from "../../transcripts/moments/content-text.ts";
import { type Adapter, type Fields, fieldsOf, textOf } from "./adapter.ts";
import type { Happening } from "./event.ts";

// A command that fails is no error to Gemini CLI, which only adds a line to its output.
const SHELL_FAILED = /^(?:Exit Code: -?[1-9]\d*|Signal: (?!\(none\))\w+)$/m;
const SHELL_UNFINISHED = /^Command (?:was (?:automatically )?cancelled|moved to background|is running in background)/m;

export const gemini: Adapter = {
  hintsAfterCall: true,
  read(payload, host) {
    const transcript = textOf(payload.transcript_path);
    return {
      name: textOf(payload.hook_event_name) ?? "",
      happening: happeningOf(payload),
      session: textOf(payload.session_id) ?? transcript ?? "unknown",
      cwd: textOf(payload.cwd) ?? host.cwd,
      transcript,
      attended: () => true,
    };
  },
  write({ context, denial, notice }, event) {
    if (denial) return { decision: "deny", reason: denial };
    return {
      hookSpecificOutput: context ? { hookEventName: event.name, additionalContext: context } : undefined,
      systemMessage: notice,
    };
  },
};

function happeningOf(payload: Fields): Happening | undefined {
  const { server_name, tool_name } = fieldsOf(payload.mcp_context);
  const call = () => callOf(server_name ? `mcp__${server_name}__${tool_name}` : payload.tool_name, payload.tool_input);
  switch (payload.hook_event_name) {
    case "SessionStart":
      // A resumed session is loaded without what the hooks said at its start.
      return {
        kind: "start",
        reason: payload.source === "clear" ? "compaction" : "session",
        forgotten: payload.source === "resume",
      };
    case "BeforeAgent":
      return { kind: "prompt", text: withoutHookContext(textOf(payload.prompt) ?? "") };
    case "BeforeTool":
      return { kind: "call", call: call() };
    case "AfterTool": {
      const { llmContent, error } = fieldsOf(payload.tool_response);
      const output = contentText(llmContent as Content);
      const isShell = payload.tool_name === "run_shell_command";
      const unfinished = isShell && (fieldsOf(payload.tool_input).is_background || SHELL_UNFINISHED.test(output));
      const failed = error || (isShell && SHELL_FAILED.test(output));
      return { kind: "result", call, output, outcome: failed ? "failed" : unfinished ? "unfinished" : "ok" };
    }
    case "AfterAgent":
      return { kind: "finish", again: payload.stop_hook_active === true };
    default:
      return undefined;
  }
}

/** Under `-p`, what the hooks said at the start is put in front of the prompt. */
function withoutHookContext(prompt: string): string {
  return prompt.replace(/^<hook_context>.*?<\/hook_context>\s*/s, "");
}
