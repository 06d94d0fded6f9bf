import { escapeRegExp } from "es-toolkit";
import type { Triggers } from "../../lessons/lesson.ts";
import { matchesCommand } from "../../shell/matches-command.ts";
import { type Command, type Failure, GAP } from "../../signals/failures/failure.ts";
import { redact } from "../../text/redact.ts";
import { commonest } from "./group.ts";
import { isWrongProgram, programOf, typicalOf } from "./wording.ts";

const MAX_PATTERNS = 12;
const MAX_PIECES = 3;
const MAX_PIECE_CHARS = 70;
const MIN_PATTERN_CHARS = 7;
const PLAIN_WORD = /^[\w.:+/@-]{1,60}$/;

export interface Covered<One> {
  triggers: Triggers;
  /** The failures that a trigger fires on. A lesson may claim no others. */
  covered: One[];
}

/**
 * The triggers for any set of failures, from those failures alone. Error patterns find their messages. Command
 * patterns are added only for a command that is wrong as it is typed, and only if they come ahead of every failure.
 */
export function triggersFor<One extends Failure>(failures: One[]): Covered<One> {
  if (failures.length === 0) return { triggers: {}, covered: [] };
  // A call that exits with 0 is not reported to the hooks as a failure, so no error pattern fires on it.
  const reported = failures.filter(({ hidden }) => !hidden);
  const errors = cover(reported, errorPattern, (pattern, { line }) => pattern.test(line));
  const commands = cover(failures, commandPatternFor(typicalOf(failures)), (pattern, one) =>
    fires(pattern, one.command),
  );
  const expressions = commands.patterns.map((pattern) => new RegExp(pattern, "s"));
  const firesOnAFix = failures.some(({ fix }) => fix && expressions.some((pattern) => fires(pattern, fix.command)));
  const isAhead = commands.covered.length === failures.length && !firesOnAFix;
  return {
    triggers: {
      ...(isAhead && { commandPatterns: commands.patterns }),
      ...(errors.patterns.length > 0 && { errorPatterns: errors.patterns }),
    },
    covered: isAhead ? failures : errors.covered,
  };
}

/** The commonest proposals, but none that adds nothing to those before it. */
function cover<One>(failures: One[], propose: (one: One) => string, finds: (pattern: RegExp, one: One) => boolean) {
  const patterns: string[] = [];
  const missed = new Set(failures);
  for (const [pattern, own] of commonest(failures, propose)) {
    if (patterns.length === MAX_PATTERNS) break;
    const expression = new RegExp(pattern, "s");
    if (!own.some((one) => missed.has(one) && finds(expression, one)) || redact(pattern) !== pattern) continue;
    patterns.push(pattern);
    for (const one of missed) if (finds(expression, one)) missed.delete(one);
  }
  return { patterns, covered: failures.filter((one) => !missed.has(one)) };
}

function fires(pattern: RegExp, { words, start, head }: Command): boolean {
  return matchesCommand(pattern, { program: head.split(" ")[0] ?? "", layers: [words, words.slice(start)] });
}

function errorPattern({ message, subject, cause }: Failure): string {
  // Too short for the rule below, but no other error shows it.
  if (cause === "exclamation mark" && message.startsWith("\\!")) return "\\\\![=\\w(]";
  const pieces = message
    .replace(/\b(?:https?|ftp):\/\/\S*|(?:\/Users|\/home)\/\S*/g, GAP)
    .split(GAP)
    .map((piece) =>
      piece
        .trim()
        .slice(0, MAX_PIECE_CHARS)
        .replace(/[\ud800-\udbff]$/, ""),
    )
    .filter((piece) => /\p{L}[\p{L}\d]/u.test(piece))
    .slice(-MAX_PIECES);
  if (pieces.join("").length < MIN_PATTERN_CHARS && !/[A-Z]{4}/.test(pieces.join(""))) return "";
  const pattern = pieces.map(escapeRegExp).join(".*");
  // `python` is not `python3`, nor `--stat` `--status`.
  const [opens, closes] = [
    message.startsWith(subject) && /^\w/.test(subject),
    message.endsWith(subject) && /\w$/.test(subject),
  ];
  // Intake takes a pattern that opens like "when the build…" for a description.
  return `${opens || /^(?:when|before|after|if|each|every|any)/i.test(pattern) ? "\\b" : ""}${pattern}${closes ? "\\b" : ""}`;
}

/** How to tell such a command before it runs, going by what is wrong with the typical one. */
function commandPatternFor(typical: Failure): (failure: Failure) => string {
  const { cause, fix } = typical;
  const starting = (word: string) => (PLAIN_WORD.test(word) ? `^${escapeRegExp(word)}(?: |$)` : "");
  const headOf = (failure: Failure) =>
    [programOf(failure), ...failure.command.head.split(" ").slice(1)].map(escapeRegExp).join(" ");
  const isPlain = (failure: Failure) => PLAIN_WORD.test(programOf(failure));
  const having = (failure: Failure, word: string) =>
    isPlain(failure) && PLAIN_WORD.test(word) ? `^${headOf(failure)} (?:.* )?${escapeRegExp(word)}(?:[ =]|$)` : "";
  if (cause === "unknown flag") return (failure) => having(failure, failure.subject);
  if (cause === "missing program" && fix?.kind !== "step" && fix?.kind !== "environment") {
    return (failure) => starting(failure.cause === cause ? failure.subject : programOf(failure));
  }
  if (cause === "unknown command")
    return (failure) =>
      isPlain(failure) ? `^${escapeRegExp(programOf(failure))} (?:run )?${escapeRegExp(failure.subject)}(?: |$)` : "";
  if (cause === "hook rule" || cause === "git hook") return (failure) => `^${headOf(failure)}(?: |$)`;
  if (isWrongProgram(typical)) return (failure) => starting(programOf(failure));
  if (cause === "kills its own shell") return () => "^pkill (?:-\\w+ )*-\\w*f(?: |$)";
  if (cause === "equals sign") return () => "^echo ==";
  return () => "";
}
