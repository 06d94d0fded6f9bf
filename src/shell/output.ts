import { stripVTControlCharacters } from "node:util";

const MAX_LINE_CHARS = 400;
const MAX_LINES_OF_A_MESSAGE = 6;
const HARNESS_WRAPPER = /^\w+ failed for `/;
// A search hit or a numbered listing may quote any error message. Ruby's own errors start like a hit.
const QUOTED_SOURCE =
  /^(?:[\w./@[\]()$-]+\.\w+[:-]\d+[:-](?!\d+[: ]|in [`'])(?! \S)|\s*\d+(?:\t| \| |:\s\s)|[+-](?:\t|\s\s))/;

/** A call's output as plain lines, without the source code that it quotes. */
export function plainOutput(output: string): string {
  // Codex reports a sandbox denial as a debug dump, with the output escaped once or twice.
  const text = HARNESS_WRAPPER.test(output) ? unescaped(output.slice(output.indexOf("`: ") + 3)) : output;
  return (text.includes("\x1b") ? stripVTControlCharacters(text) : text)
    .split(/\r\n?|\n/)
    .filter((line) => !QUOTED_SOURCE.test(line))
    .map((line) => line.slice(0, MAX_LINE_CHARS).trim())
    .filter(Boolean)
    .join("\n");
}

function unescaped(dump: string): string {
  return dump
    .replace(/\\{1,4}n|(?:text|message): \\{0,4}"/g, "\n")
    .replace(/\\{1,4}t/g, " ")
    .replace(/\\{1,4}"/g, '"');
}

const STATES_AN_ERROR =
  /^(?:\W{0,4}(?:\w+ )?(?:error|fatal|panic)\b|[\w.]{0,80}(?:Error|Exception)\b)|\berror(?:[:[]| [A-Z]+\d+:)|ERR[_!]|\(\w+Error\)$|^\W{0,4}(?:Fehler|Schwerwiegend|erreur|erro|ошибка|(?:致命)?错误|錯誤|エラー|오류) ?[:：]/i;
const COMPLAINS =
  /\b(?:cannot|can't|could not|couldn't|unable|failed|invalid|unknown|missing|denied|(?:is|are|was|does|do) not|not (?:found|allowed|supported|set|a valid)|must|requires?d?|refus\w+|deprecated|no such|illegal|unsupported|unexpected|aborting|not permitted|too many|undefined reference|Is a directory|format error)\b|无法|失败|できません|失敗/i;
const ONLY_REPORTS_FAILURE =
  /exit(?:ed)? (?:with )?(?:code|status)|ELIFECYCLE|(?:command|task|build|script) failed|complete log of this run|for more information|^[$>#] |^(?:hint|note|(?:npm )?warn(?:ing)?|usage|at)\b|failed to push some refs|^npm (?:error|ERR!) (?:code|path|command|lifecycle|workspace|location)|^throw |^(?:error: )?found \d+ errors?$|: warning\b|^[\w ]{0,20}:$|^(?:={2,}|-{3,}) /i;

// PowerShell names its error in English, whatever language it explains it in.
const POWERSHELL_ERROR = /^\+ FullyQualifiedErrorId :/;
// The reasons under this heading go from the outermost to the cause.
const REASONS = /^\* What went wrong:\n(?:.*\n)*?(.*)\n\* Try:/m;

/** The shell's own complaint, such as `zsh:1: …` or `/bin/bash: line 1: …`. */
export const SHELL_SPEAKS = /^(?:\S*\/)?(?:(?:ba|z|da|fi)?sh|\(eval\)):/;

const STARTS_A_SERVER =
  /\b(?:listening|running|serving|started|starting)\b.{0,40}(?::|port )\d{2,5}\b|\bready in \d|\bLocal: +http/i;

const isShort = (output: string) => output.split("\n", MAX_LINES_OF_A_MESSAGE + 1).length <= MAX_LINES_OF_A_MESSAGE;

export const readsAsError = (line: string) => STATES_AN_ERROR.test(line) || COMPLAINS.test(line);

/** The line of a plain output that says what went wrong. */
export function errorLine(output: string): string | undefined {
  const lines = output.split("\n");
  // A Python traceback ends with its cause; everything else starts with it.
  if (output.includes("Traceback (most recent")) lines.reverse();
  const first = (sign: RegExp) =>
    lines.find((line) => sign.test(line) && hasWords(line) && !ONLY_REPORTS_FAILURE.test(line));
  // A short output is the message, whatever its words or language.
  return (
    REASONS.exec(output)?.[1]?.replace(/^> /, "") ??
    first(STATES_AN_ERROR) ??
    first(COMPLAINS) ??
    lines.find((line) => SHELL_SPEAKS.test(line) || POWERSHELL_ERROR.test(line)) ??
    (isShort(output) && !STARTS_A_SERVER.test(output) ? first(/./) : undefined)
  );
}

const hasWords = (line: string) =>
  /[a-z]{2}[^\w/\\]{0,2} (?:a )?[a-z]{2}|[\u0370-\u1fff\u3040-\ud7af]{4}|Error: /i.test(line) &&
  !/^npm \S+$/.test(line);

/** What to show of a failed call's output where there is room for one line. */
export const shownError = (output: string) => errorLine(plainOutput(output)) ?? output;

/** Whether a line's exit code can be 0 though one of its commands failed. */
export const hidesExitCode = (line: string) => /[|;\n]/.test(line);

const SEARCHED_END_CHARS = 600;
// Stricter than `readsAsError`: the output of a call that went well may be about anything.
const SHOWS_FAILURE = new RegExp(
  [
    String.raw`^(?:[\w./()-]{1,40}:(?: line)? ?(?:\d+:)? ){0,2}(?:[Ee]rror|ERROR|fatal|panic|[Uu]sage)(?:\[\w+\])?: .*`,
    String.raw`^(?:[\w.]{0,60}(?:Error|Exception): |npm (?:error|ERR!) |FAIL(?:ED)?\b|[Uu]n(?:known|recognized) ).*`,
    String.raw`^[\w./()-]{1,40}: ?.{0,200}(?:not found|[Nn]o such file|no matches found|(?:invalid|illegal|unrecognized) option|not permitted|[Pp]ermission denied).*`,
    String.raw`^.{0,80}(?:\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?)\b|\berror (?:TS|CS)\d|:in [\x60'].*Error\)$).{0,80}`,
  ].join("|"),
  "m",
);

/**
 * The line that shows that a call failed though it exited with 0, or "". It is one that is worded as errors are, or
 * that repeats one of the `earlier` error lines.
 */
export function hiddenError(output: string, earlier: string[]): string {
  const isLong = output.length > 2 * SEARCHED_END_CHARS;
  const ends = isLong ? `${output.slice(0, SEARCHED_END_CHARS)}\n…${output.slice(-SEARCHED_END_CHARS)}` : output;
  const plain = ends.includes("\x1b") ? stripVTControlCharacters(ends) : ends;
  return earlier.find((line) => plain.includes(line)) ?? SHOWS_FAILURE.exec(plain)?.[0] ?? "";
}
