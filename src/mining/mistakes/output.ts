import { stripVTControlCharacters } from "node:util";

const MAX_LINE_CHARS = 400;
const HARNESS_WRAPPER = /^\w+ failed for `/;
// A search hit or a numbered listing may quote any error message. Ruby's own errors start like a hit.
const QUOTED_SOURCE =
  /^(?:[\w./@[\]()$-]+\.\w+[:-]\d+[:-](?!\d+[: ]|in [`'])(?! \S)|\s*\d+(?:\t| \| |:\s\s)|[+-](?:\t|\s\s))/;

/** A failed call's output as plain lines. */
export function plainOutput(error: string): string {
  // Codex reports a sandbox denial as a debug dump, with the output escaped once or twice.
  const text = HARNESS_WRAPPER.test(error) ? unescaped(error.slice(error.indexOf("`: ") + 3)) : error;
  return (text.includes("\x1b") ? stripVTControlCharacters(text) : text)
    .split(/\r\n?|\n/)
    .filter((line) => line.trim() !== "" && !QUOTED_SOURCE.test(line))
    .map((line) => line.slice(0, MAX_LINE_CHARS).trim())
    .join("\n");
}

function unescaped(dump: string): string {
  return dump
    .replace(/\\{1,4}n|(?:text|message): \\{0,4}"/g, "\n")
    .replace(/\\{1,4}t/g, " ")
    .replace(/\\{1,4}"/g, '"');
}

const STATES_AN_ERROR =
  /^(?:\W{0,4}(?:\w+ )?(?:error|fatal|panic)\b|[\w.]{0,80}(?:Error|Exception)\b)|\berror[:[]|ERR[_!]/i;
const COMPLAINS =
  /\b(?:cannot|can't|could not|couldn't|unable|failed|invalid|unknown|missing|denied|(?:is|are|was|does|do) not|not (?:found|allowed|supported|set|a valid)|must|requires?d?|refus\w+|deprecated|no such|illegal|unsupported|unexpected)\b/i;
const ONLY_REPORTS_FAILURE =
  /exit(?:ed)? (?:with )?(?:code|status)|ELIFECYCLE|(?:command|task|build|script) failed|complete log of this run|for more information|^[$>] |^(?:hint|note|warn(?:ing)?|usage|at)\b|failed to push some refs|^npm (?:error|ERR!) (?:code|path|command|lifecycle|workspace|location)|^throw /i;

const EXISTENCE =
  /\bnot found|\bno (?:such|[\w ]{1,30} (?:found|running|configured))|(?:not|n't|already) exists?\b|\b404\b|(?:can't|cannot|could not) find|\bbad (?:object|revision)|unknown revision/i;
const MAX_LINES_OF_A_MESSAGE = 6;

export const isShort = (output: string) => output.split("\n").length <= MAX_LINES_OF_A_MESSAGE;

export const isAnError = (line: string) => STATES_AN_ERROR.test(line) || COMPLAINS.test(line);

/** It says that something is absent or is there already, which is about the thing named and not about the command. */
export const isAboutExistence = (line: string) => EXISTENCE.test(line);

/** The line that says what went wrong. */
export function errorLine(output: string): string | undefined {
  const lines = output.split("\n");
  // A Python traceback ends with its cause; everything else starts with it.
  if (output.includes("Traceback (most recent")) lines.reverse();
  const first = (sign: RegExp) =>
    lines.find((line) => sign.test(line) && hasWords(line) && !ONLY_REPORTS_FAILURE.test(line));
  // A short output is the message, whatever its words or language.
  return (
    first(STATES_AN_ERROR) ?? first(COMPLAINS) ?? (lines.length <= MAX_LINES_OF_A_MESSAGE ? first(/./) : undefined)
  );
}

/** What to show of a failed call's output where there is room for one line. */
export const shownError = (error: string) => errorLine(plainOutput(error)) ?? error;

const hasWords = (line: string) =>
  /[a-z]{2}[^\w/\\]{0,2} [a-z]{2}|[\u0370-\u1fff\u3040-\ud7af]{4}/i.test(line) && !/^npm \S+$/.test(line);

export const GAP = "…";
const VARYING = /"[^"]*"|(?<!\w)'[^']*'|`[^`]*`|(?<!\S)\S*[/\\\d]\S*/g;

/** A message without the names, paths and numbers that differ from one time to the next. */
export function masked(line: string): string {
  return line
    .replace(VARYING, GAP)
    .replace(/\s+/g, " ")
    .replace(/…(?:\W*…)+/g, GAP);
}
