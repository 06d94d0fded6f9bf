import { stem } from "../text/tokens.ts";
import { featureIndex } from "./features.ts";
import { loadLinear, type StoredLinear } from "./linear.ts";

const KEPT_LETTERS = 5;
const KEPT_KOREAN_SYLLABLES = 2;

/** A word without its ending, in any language. Digits stay, since "python3" is not "python". */
export const termOf = (word: string) => termOfStem(stem(word));

export function termOfStem(root: string): string {
  if (root >= "\uac00") return root.slice(0, KEPT_KOREAN_SYLLABLES);
  return root.length <= KEPT_LETTERS || /\d/.test(root) ? root : root.slice(0, KEPT_LETTERS);
}

/**
 * How much a term tells of a rule: the log of how many times likelier it is in a text, given that it is in another
 * wording of the same rule. "Please" is near 0, and a term that training never saw has the most.
 */
export type TermWeight = (term: string) => number;

/** Below this, a term is filler: a rule is the same without it. */
export const TELLING = 1.3;
/** From this on, a term names something particular, such as a tool. */
export const SPECIFIC = 2.5;

export function loadTermWeights(stored: StoredLinear): TermWeight {
  const { bias, unit, weights } = loadLinear(stored);
  return (term) => bias + unit * (weights[featureIndex(term)] as number);
}
