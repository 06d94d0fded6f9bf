import { contentText } from "../../moments/content-text.ts";
import type { CallResult } from "../../moments/transcript.ts";
import type { Block, Row } from "./row.ts";

const REJECTED = /^(?:The user doesn't want to|Permission for this tool use was denied|User rejected)/;
const CANCELLED =
  /^(?:<tool_use_error>)?(?:Sibling tool call errored|Cancelled: parallel|\[Request interrupted|Interrupted by user|Tool permission request failed)/;
const BLOCKED =
  /^(?:<tool_use_error>)?(?:PreToolUse:|Hook PreToolUse|\w+ operation blocked by hook|Blocked by hook|Permission (?:to use|for this action)|Claude requested permissions|This (?:Bash )?command (?:requires approval|contains multiple operations))/;
const FEEDBACK = /(?:the user said:\n|following reason for the rejection:)([\s\S]*)/;

export function resultOf(row: Row, block: Block): CallResult {
  if (!block.is_error && row.toolUseResult?.interrupted) return { outcome: "cancelled" };
  const error = contentText(block.content);
  if (!block.is_error) return { outcome: "ok", error };
  const exit = /^Exit code (-?\d+)\s*/.exec(error);
  if (exit) {
    const output = error.slice(exit[0].length);
    const stopped = output.startsWith("[Request interrupted by user");
    return { outcome: stopped ? "cancelled" : "failed", exitCode: Number(exit[1]), error: output };
  }
  // `user-rejected` also marks Esc during a tool, and a hook's "ask" that nobody was there to answer.
  if (row.toolCallEnded === "stopped_during_run" || CANCELLED.test(error)) return { outcome: "cancelled", error };
  if (row.userFeedback || REJECTED.test(error)) return { outcome: "rejected" };
  const byHook = row.permissionDecision?.source === "hook";
  return { outcome: row.toolDenialKind || byHook || BLOCKED.test(error) ? "blocked" : "failed", error };
}

/** What the person typed when they rejected a call. */
export function rejectionFeedback(row: Row, block: Block): string {
  const said = row.userFeedback ?? FEEDBACK.exec(contentText(block.content))?.[1] ?? "";
  const [typed = ""] = said.split("Note: The user's next message may contain a correction");
  return typed.trimStart().startsWith("The user wants to clarify these questions") ? "" : typed.trim();
}

/** The answers to a multiple-choice question that were typed instead of picked, and the notes on them. */
export function typedAnswers({ toolUseResult: result }: Row): string[] {
  if (!result?.answers) return [];
  const labels = (result.questions ?? []).flatMap(({ options = [] }) => options.map(({ label = "" }) => label));
  // A multiple selection joins its labels with commas.
  const isPicked = (answer: string) => /^[,\s]*$/.test(labels.reduce((rest, label) => rest.replace(label, ""), answer));
  const answers = Object.values(result.answers).map(String);
  const notes = Object.values(result.annotations ?? {}).flatMap(({ notes }) => notes ?? []);
  return [...new Set([...answers.filter((answer) => !labels.includes(answer) && !isPicked(answer)), ...notes])];
}
