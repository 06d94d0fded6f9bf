import { compileMatcher } from "../../policy/compile-matcher.ts";
import { matchesFailure, type ParsedOutput, parseOutput } from "../../policy/match-failure.ts";
import { escapeRegExp } from "../../text/escape-regexp.ts";
import { REDACTED } from "../../text/redact.ts";
import { byFrequency } from "./commonest.ts";
import type { Slip } from "./diagnose.ts";
import type { PastCall } from "./failures.ts";
import type { Mistake } from "./group.ts";
import { GAP, masked } from "./output.ts";

const MAX_PATTERNS = 4;
const MAX_TRIED = 12;
const MAX_PIECES = 3;
const MAX_PIECE_CHARS = 70;
const MIN_PATTERN_CHARS = 10;

/**
 * The fewest patterns that find a mistake's failures by their output. One that finds more of the `others` than of
 * the mistake's own is too wide, and is used only if nothing else is left.
 */
export function errorPatterns(mistake: Mistake, others: PastCall[]): string[] {
  const { slips } = mistake;
  const wide = byFrequency(slips.flatMap((slip) => widePatterns(slip, mistake))).slice(0, MAX_TRIED);
  const exact = byFrequency(slips.map(({ said }) => patternOf(said))).slice(0, MAX_TRIED);
  const bySubject = mistake.cause.sharing[0]?.includes("subject") || mistake.cause.blamesWord;
  const tried = [...new Set(bySubject && mistake.cause.sharing[0]?.length ? [...exact, ...wide] : [...wide, ...exact])];
  const chosen: string[] = [];
  let fallback: string | undefined;
  let missed = slips.map(({ failure }) => failure.call);
  for (const pattern of tried) {
    if (missed.length === 0 || chosen.length === MAX_PATTERNS) break;
    const matcher = compileMatcher({ triggers: { errorPatterns: [pattern] } });
    const fires = (call: PastCall) => matchesFailure(matcher, outputOf(call));
    const left = missed.filter((call) => !fires(call));
    if (left.length === missed.length) continue;
    fallback = pattern;
    if (others.filter(fires).length > slips.filter(({ failure }) => fires(failure.call)).length) continue;
    chosen.push(pattern);
    missed = left;
  }
  return chosen.length > 0 || !fallback ? chosen : [fallback];
}

function widePatterns({ said, line, subject }: Slip, { cause }: Mistake): string[] {
  const general = subject && !cause.sharing[0]?.includes("subject") ? said.replace(subject, GAP) : said;
  return [patternOf(masked(general)), patternOf(masked(line))];
}

function patternOf(message: string): string {
  const pieces = message
    .replace(/\b(?:https?|ftp):\/\/\S*|(?:\/Users|\/home)\/\S*/g, GAP)
    .replaceAll(REDACTED, GAP)
    .split(GAP)
    .map((piece) => piece.trim().slice(0, MAX_PIECE_CHARS))
    .filter((piece) => /\p{L}{2}|\\!/u.test(piece))
    .slice(-MAX_PIECES);
  if (pieces.join("").length < MIN_PATTERN_CHARS && !/[A-Z]{5}|\\/.test(message)) return "";
  return pieces.map(escapeRegExp).join(".*");
}

const outputs = new WeakMap<PastCall, ParsedOutput>();

function outputOf(call: PastCall): ParsedOutput {
  const output = outputs.get(call) ?? parseOutput(call.error);
  outputs.set(call, output);
  return output;
}
