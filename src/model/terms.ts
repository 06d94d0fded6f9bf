import { stem } from "../text/tokens.ts";
import { featureIndex } from "./features.ts";
import { type Linear, loadLinear, type StoredLinear } from "./linear.ts";

// The stemmer knows only English. In other languages, the start of a word is what its forms have in common. Among all
// the sentences of a history, five letters would too often take one word for another, as "content" for "context".
const KEPT_LETTERS = { toCompare: 5, toGroup: 7 };
const KEPT_KOREAN_SYLLABLES = 2;

/** A word without its ending, in any language. Digits stay, since "python3" is not "python". */
export const termOf = (word: string) => termOfStem(stem(word));

export function termOfStem(root: string, letters = KEPT_LETTERS.toCompare): string {
  if (root >= "\uac00") return root.slice(0, KEPT_KOREAN_SYLLABLES);
  return root.length <= letters || /\d/.test(root) ? root : root.slice(0, letters);
}

/** A word's term as a hash, by which sentences are stored and grouped. */
export const termIndex = (word: string) => featureIndex(termOfStem(stem(word), KEPT_LETTERS.toGroup));

/** The natural log of the number of typed sentences that it takes to meet a term once. */
export const rarityOf = (term: number, { bias, unit, weights }: Linear) => bias + unit * (weights[term] as number);

/** What a text is about: its distinct terms as hashes, and from 0 to 1 how much each says of the subject. */
export interface Terms {
  terms: number[];
  weights: number[];
}

/** A common preference that a text may be about: a hash that stands for it as a term would, and its chance. */
export type Topic = [term: number, chance: number];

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
