import { featureIndex } from "../../model/features.ts";
import type { Linear } from "../../model/linear.ts";
import { stem } from "../../text/tokens.ts";

// The stemmer knows only English. In other languages, the start of a word is what its forms have in common.
const TERM_CHARS = { hangul: 2, other: 7 };
const HANGUL = /^[가-힣]/;

/** What the forms of one word share, as a hash. */
export function termOf(word: string): number {
  return featureIndex(stem(word).slice(0, HANGUL.test(word) ? TERM_CHARS.hangul : TERM_CHARS.other));
}

/** The natural log of the number of typed sentences that it takes to meet a term once. */
export const rarityOf = (term: number, { bias, unit, weights }: Linear) => bias + unit * (weights[term] as number);
