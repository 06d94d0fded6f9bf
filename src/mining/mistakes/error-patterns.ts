import { escapeRegExp } from "es-toolkit";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { matchesFailure, type ParsedOutput, parseOutput } from "../../policy/match-failure.ts";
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
export function errorPatterns({ slips, cause, looseness }: Mistake, others: PastCall[]): string[] {
  const proposed = (patternFor: (slip: Slip) => string) => byFrequency(slips.map(patternFor)).slice(0, MAX_TRIED);
  const [wide, exact] = [proposed(widePattern), proposed(exactPattern)];
  const namesMatter = cause.sharing[looseness]?.includes("subject") || (cause.blamesWord && cause.sharing[0]?.length);
  const tried = new Set([
    ...proposed((slip) => cause.errorTrigger?.(slip) ?? ""),
    ...(namesMatter ? exact : [...wide, ...exact]),
  ]);
  const chosen: string[] = [];
  let fallback: string | undefined;
  let missed = slips.map(({ failure }) => failure.call);
  for (const pattern of tried) {
    if (missed.length === 0 || chosen.length === MAX_PATTERNS) break;
    const matcher = compileMatcher({ triggers: { errorPatterns: [pattern] } });
    const fires = (call: PastCall) => matchesFailure(matcher, outputOf(call));
    const left = missed.filter((call) => !fires(call));
    // A message word for word that finds one more failure will never find another.
    const needed = chosen.length > 0 && !namesMatter && !wide.includes(pattern) ? 2 : 1;
    if (missed.length - left.length < needed) continue;
    fallback = pattern;
    if (others.filter(fires).length > slips.filter(({ failure }) => fires(failure.call)).length) continue;
    chosen.push(pattern);
    missed = left;
  }
  return chosen.length > 0 || !fallback ? chosen : [fallback];
}

function widePattern({ said, subject }: Slip): string {
  return patternOf(masked(subject ? said.replace(subject, GAP) : said));
}

/** The message with its subject, but without the folders that lead to it. */
function exactPattern({ said, subject }: Slip): string {
  const at = subject ? said.lastIndexOf(`/${subject}`) : -1;
  const pattern = patternOf(at < 0 ? said : said.slice(0, said.lastIndexOf(" ", at) + 1) + GAP + said.slice(at + 1));
  return /\w$/.test(subject) && pattern.endsWith(subject) ? `${pattern}\\b` : pattern;
}

function patternOf(message: string): string {
  const pieces = message
    .replace(/\b(?:https?|ftp):\/\/\S*|(?:\/Users|\/home)\/\S*/g, GAP)
    .replaceAll(REDACTED, GAP)
    .split(GAP)
    .map((piece) => piece.trim().slice(0, MAX_PIECE_CHARS))
    .filter((piece) => /\p{L}[\p{L}\d]|\\!/u.test(piece))
    .slice(-MAX_PIECES);
  if (pieces.join("").length < MIN_PATTERN_CHARS && !/[A-Z\d]{4}|\\/.test(pieces.join(""))) return "";
  return pieces.map(escapeRegExp).join(".*");
}

const outputs = new WeakMap<PastCall, ParsedOutput>();

function outputOf(call: PastCall): ParsedOutput {
  const output = outputs.get(call) ?? parseOutput(call.error);
  outputs.set(call, output);
  return output;
}
