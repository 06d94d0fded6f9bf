const CONTEXT_TAGS = [
  "system-reminder",
  "system_instruction",
  "system-instruction",
  "ide_opened_file",
  "ide_selection",
  "ide_diagnostics",
];

const MACHINE_TAGS = [
  "command-name",
  "command-message",
  "local-command-\\w+",
  "bash-(?:input|stdout|stderr)",
  "task-notification",
  "teammate-message",
  "scheduled-task",
  "ci-monitor-event",
  "create-pr-command",
  "user-prompt-submit-hook",
  "environment_context",
  "user_instructions",
  "subagent_notification",
  "turn_aborted",
  "recommended_plugins",
  "skill(?:-context)?",
  "user_action",
  "codex_internal_context",
  "codex_delegation",
  "user_shell_command",
  "hook_prompt",
  "goal_context",
  "heartbeat",
];

const MACHINE_OPENINGS = [
  `<(?:${MACHINE_TAGS.join("|")})[\\s>]`,
  "\\[Request interrupted by user",
  "Implement the following plan:",
  "Implement the plan(?:\\.$| in a fresh context)",
  "PLEASE IMPLEMENT THIS PLAN",
  "A previous agent produced the plan below",
  "Review the current code changes(?: \\(|\\.$| and provide prioritized)",
  "Review the code changes (?:against the base branch|introduced by commit)",
  "Operation stopped by hook:",
  "Stop hook feedback:",
  '\\{"task_id":"',
  "Generate a file named AGENTS\\.md that serves",
  "Unknown (?:skill|slash command):",
  "Caveat: The messages below were generated",
  "This session is being continued from a previous conversation",
  "Base directory for this skill:",
  "# AGENTS\\.md instructions",
  "\\[toldyou\\]",
  "System: Please continue\\.",
];
const MACHINE = new RegExp(`^(?:${MACHINE_OPENINGS.join("|")})`);

const MERE_CONTEXT =
  /^(?:<(?:environment_context|user_instructions|recommended_plugins|system-reminder|local-command-)|# AGENTS\.md|Caveat:|System:)/;

/** Whether a program's message only informs the agent. Others, such as a plan or a slash command, set it to work. */
export function isMereContext(message: string): boolean {
  return MERE_CONTEXT.test(message);
}

// Codex puts IDE, file and review context first.
const REQUEST_HEADING = "## My request for Codex:";

/** What a person typed in a user message, without the context around it. Empty if a program wrote the message. */
export function typedText(message: string): string {
  const heading = message.lastIndexOf(REQUEST_HEADING);
  const isHeading = heading === 0 || message[heading - 1] === "\n";
  const request = isHeading ? message.slice(heading + REQUEST_HEADING.length) : message;
  const text = (request.includes("</") ? CONTEXT_TAGS.reduce(withoutElement, request) : request).trim();
  return MACHINE.test(text) ? "" : text;
}

// A lazy regular expression would be quadratic on many unclosed tags.
function withoutElement(text: string, tag: string): string {
  const [open, close] = [`<${tag}>`, `</${tag}>`];
  let kept = "";
  let from = 0;
  for (let start = text.indexOf(open); start >= 0; start = text.indexOf(open, from)) {
    const end = text.indexOf(close, start);
    if (end < 0) break;
    kept += text.slice(from, start);
    from = end + close.length;
  }
  return kept + text.slice(from);
}

/** Opens every text that toldyou puts before an agent, so that none is ever mined as new evidence. */
export const MARKER = "[toldyou]";

/**
 * What stands between the first `<tag>` and the last `</tag>`.
 * A regular expression would be quadratic on many unclosed tags.
 */
export function elementText(text: string, tag: string): string | undefined {
  const opening = text.indexOf(`<${tag}>`);
  const end = opening < 0 ? -1 : text.lastIndexOf(`</${tag}>`);
  return end > opening ? text.slice(opening + tag.length + 2, end) : undefined;
}
