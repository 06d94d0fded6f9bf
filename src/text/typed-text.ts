import { parseObject } from "./parse-object.ts";

/** Context that a client attaches to a prompt, anywhere in it. */
const CONTEXT_TAGS = [
  "system-reminder",
  "system_instruction",
  "system-instruction",
  "ide_opened_file",
  "ide_selection",
  "ide_diagnostics",
  "hook_context",
];
/** Zed, and the editors that speak its protocol, put each file that a prompt names below it. */
const ATTACHED_FILE = '\n<context ref="';
/** The one kind of envelope that holds what the person typed. */
const REQUEST_TAG = /^user[-_](?:query|request|message|prompt|input)$/i;

/** A message that opens with one of these is a program's to its end, even past the closing tag. */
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

/** Messages that clients write in plain prose, which no shape gives away. */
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
  "\\[SYSTEM\\b[^\\]\\n]*\\]",
  "Another Claude session sent a message",
  "Resume the paused workflow by calling:",
  "I ran the following shell command:\\s+```",
  "This is the Gemini CLI\\. We are setting up the context",
  "Automation: .*\\s+Automation ID: ",
  "Briefly inform the user about the task result",
  "Execute the selected diff-tab",
  "The (?:beginning of the )?above subagent result is already visible",
];
const MACHINE = new RegExp(`^(?:${MACHINE_OPENINGS.join("|")})`);

const MERE_CONTEXT =
  /^(?:<(?:environment_context|user_instructions|recommended_plugins|system-reminder|session_context|hook_context|local-command-)|# AGENTS\.md|Caveat:|System:)/;

/** Whether a program's message only informs the agent. Others, such as a plan or a slash command, set it to work. */
export function isMereContext(message: string): boolean {
  return MERE_CONTEXT.test(message);
}

/** Codex puts IDE, file and review context above this heading. */
const REQUEST_HEADING = /^## My request(?: for [\w ]{1,30})?:/gm;
/** Gemini CLI puts the files that a prompt names below this line. */
const REFERENCED_FILES = "--- Content from referenced files ---";
const QUESTION_REPLY = "send_user_message_question_reply";

/** Claude Code's wrapper around a paste. The closing tag repeats the id. */
const PASTE_TAG = /<(\/?)pasted_content(?: [^>\n]{0,100})?>/g;
/** Dictation tools paste what was said. A prompt that is all paste and no longer than this is the person's own. */
export const MAX_DICTATION_CHARS = 1500;

const MAX_CLOSING_ENVELOPES = 8;
const OPENING_TAG = /^<([a-z][\w:-]{0,60})(\s[^<>]{0,1000})?>/i;
/** Programs name their elements in several words. People who structure a prompt write `<task>` or `<Logs>`. */
const COMPOUND_NAME = /^[a-z\d]+(?:[-_:][a-z\d]+)+$/i;
/** A web component has a compound name too, and is a person's paste. */
const WEB_MARKUP =
  /^<[^>]*(?:\s(?:class|className|style|slot|href|src|v-\w+|[@:#*([][\w.:-]+[)\]]?)=|>\s*<(?:div|span|p|a|ul|button|template)\b)/;

export interface TypedPrompt {
  /** Empty if a program wrote the message. */
  text: string;
  /** The lines of `text` that the client marked as pasted. */
  pasted?: string;
}

/** What a person sent in a user message, without what the client put around it. */
export function typedPrompt(message: string): TypedPrompt {
  const answers = questionAnswers(message);
  if (answers) return { text: answers.join("\n") };
  const request = requestIn(message);
  let text = (request.includes("</") ? withoutContext(request) : request).trim();
  while (!MACHINE.test(text)) {
    const envelope = envelopeAt(text);
    if (!envelope) return text.includes("<pasted_content") ? unwrapPastes(text) : withClosingEnvelopes(text);
    text = REQUEST_TAG.test(envelope.name) ? envelope.body.trim() : text.slice(envelope.length).trimStart();
  }
  return { text: "" };
}

function withoutContext(request: string): string {
  const own = withoutElement(request, ATTACHED_FILE, "</context>");
  return CONTEXT_TAGS.reduce((text, tag) => withoutElement(text, `<${tag}>`, `</${tag}>`), own);
}

/** Below typed text, an envelope may be a client's context or the person's paste. So it stays, and counts as pasted. */
function withClosingEnvelopes(text: string): TypedPrompt {
  let own = text;
  for (let count = 0; count < MAX_CLOSING_ENVELOPES && own.endsWith(">"); count++) {
    const name = own.slice(own.lastIndexOf("</") + 2, -1);
    const start = own.lastIndexOf(`\n<${name}`) + 1;
    if (start === 0 || envelopeAt(own.slice(start))?.length !== own.length - start) break;
    own = own.slice(0, start).trimEnd();
  }
  return own === text ? { text } : { text, pasted: text.slice(own.length).trimStart() };
}

export function typedText(message: string): string {
  return typedPrompt(message).text;
}

/** The person's answers, if the message is the Codex app's JSON of the agent's questions with their answers. */
export function questionAnswers(message: string): string[] | undefined {
  if (!message.trimStart().startsWith(`<${QUESTION_REPLY}>`)) return undefined;
  const replies = [parseObject<{ answer?: unknown }>(elementText(message, QUESTION_REPLY) ?? "")].flat();
  return replies.flatMap((reply) => reply?.answer).filter((answer) => typeof answer === "string");
}

function requestIn(message: string): string {
  const heading = message.includes("## My request") ? [...message.matchAll(REQUEST_HEADING)].at(-1) : undefined;
  const request = heading ? message.slice(heading.index + heading[0].length) : message;
  const files = request.indexOf(REFERENCED_FILES);
  return files < 0 ? request : request.slice(0, files);
}

/**
 * The program's envelope that opens a text, if one does. It is known by its shape: an element that has its lines to
 * itself, and either a compound name or nothing but JSON inside.
 */
function envelopeAt(text: string): { name: string; body: string; length: number } | undefined {
  const [opening, name = ""] = OPENING_TAG.exec(text) ?? [];
  if (!opening || name === "pasted_content") return undefined;
  const closing = opening.endsWith("/>") ? "" : `</${name}>`;
  const bodyEnd = text.indexOf(closing, opening.length);
  const end = bodyEnd + closing.length;
  if (bodyEnd < 0 || !/^[ \t]*(?:$|[\r\n<])/.test(text.slice(end, end + 80))) return undefined;
  const body = text.slice(opening.length, bodyEnd);
  const isEnvelope = COMPOUND_NAME.test(name)
    ? name.includes("_") || !WEB_MARKUP.test(text.slice(0, end))
    : parseObject(body);
  return isEnvelope ? { name, body, length: end } : undefined;
}

function unwrapPastes(message: string): TypedPrompt {
  // Splitting leaves each tag's slash, or "" for an opening tag, between the pieces of text.
  const pieces = message.split(PASTE_TAG);
  const parts = pieces.flatMap((piece, index) => {
    const isPaste = pieces[index - 1] === "" && pieces[index + 1] === "/";
    const text = isPaste ? piece.replace(/^[\r\n]+/, "").trimEnd() : piece.trim();
    return index % 2 === 0 && text ? { text, isPaste } : [];
  });
  const pastes = parts.filter(({ isPaste }) => isPaste);
  // With no pair of tags, the person is writing about the tag.
  if (pastes.length === 0) return { text: parts.length > 0 ? message : "" };
  const text = parts.map((part) => part.text).join("\n\n");
  if (pastes.length === parts.length && text.length <= MAX_DICTATION_CHARS) return { text };
  return { text, pasted: pastes.map((part) => part.text).join("\n\n") };
}

// A lazy regular expression would be quadratic on many unclosed tags.
function withoutElement(text: string, open: string, close: string): string {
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
