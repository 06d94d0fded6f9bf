import { once } from "es-toolkit";
import { clueFinder } from "./secrets/clues.ts";
import { looksChosen, looksRandom, type Range } from "./secrets/looks.ts";
import { findNamedValues } from "./secrets/named-values.ts";
import { NAMES, namesAt } from "./secrets/names.ts";
import { findPlaced, PLACE_CLUES } from "./secrets/placed.ts";
import { findTokens } from "./secrets/tokens.ts";

export const REDACTED = "[redacted]";

const SHORTEST_WITH_A_SECRET = 8;
const MAX_PASSES = 4;

/** Replaces keys, tokens and passwords. Redacting twice changes nothing. */
export function redact(text: string): string {
  if (text.length < SHORTEST_WITH_A_SECRET) return text;
  let kept = text;
  // Taking out a long secret can bring a name within reach of the next one.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = findSecrets(kept);
    if (found.length === 0) break;
    kept = without(kept, found);
  }
  return kept;
}

/** The secrets in a text that are unlike any word, so that they can be known again where nothing names them. */
export function distinctSecrets(text: string): string[] {
  const values = findSecrets(text).map((range) => text.slice(...range));
  return values.filter(
    (value) => !/[\s\\[{(]/.test(value) && (looksChosen(value) || (value.length >= 16 && looksRandom(value))),
  );
}

const findClues = once(() => clueFinder([...NAMES, ...PLACE_CLUES]));

function findSecrets(text: string): Range[] {
  const { runs, openings } = findClues()(text);
  if (runs.length + openings.length === 0) return [];
  const names = namesAt(text, openings);
  return findTokens(text, runs, names).concat(findNamedValues(text, names), findPlaced(text, openings));
}

function without(text: string, ranges: Range[]): string {
  let kept = "";
  let from = 0;
  for (const [start, end] of ranges.sort(([one], [other]) => one - other)) {
    if (start > from || kept === "") kept += text.slice(from, start) + REDACTED;
    from = Math.max(from, end);
  }
  return kept + text.slice(from);
}
