import { isCommon } from "../../../policy/common-words.ts";
import { KNOWN_STEMS } from "./vocabulary.ts";

const MAX_TYPO_COUNT = 2;
// Short words are too close to each other: `npm` and `pnpm`, `lint` and `link`.
const MIN_LETTERS = { dropped: 5, replaced: 7 };
const SPELLED = /^[a-z]{4,24}$/;

/** Maps each rare stem that is one slip of the fingers from a known or commoner one to that one. */
export function findTypos(counts: Map<string, number>): Map<string, string> {
  const standing = (stem: string) =>
    KNOWN_STEMS.has(stem) || isCommon(stem) ? Number.MAX_SAFE_INTEGER : (counts.get(stem) ?? 0);
  const bestFirst = [...new Set([...KNOWN_STEMS, ...counts.keys()])]
    .filter((stem) => SPELLED.test(stem))
    .map((stem) => ({ stem, standing: standing(stem) }))
    .sort((a, b) => b.standing - a.standing || b.stem.length - a.stem.length || (a.stem < b.stem ? -1 : 1));

  // Two stems that are one slip apart are equal once a letter is left out of either or both.
  const byShortening = new Map<string, string>();
  const typos = new Map<string, string>();
  for (const { stem, standing } of bestFirst) {
    const shortenings = [stem];
    for (let at = 1; at < stem.length; at++) shortenings.push(stem.slice(0, at) + stem.slice(at + 1));
    const meant =
      standing <= MAX_TYPO_COUNT &&
      shortenings.map((one) => byShortening.get(one)).find((other) => other && isSlip(stem, other));
    if (meant) typos.set(stem, meant);
    else for (const one of shortenings) if (!byShortening.has(one)) byShortening.set(one, stem);
  }
  return typos;
}

function isSlip(typed: string, meant: string): boolean {
  if (typed.length !== meant.length) return Math.max(typed.length, meant.length) >= MIN_LETTERS.dropped;
  const differing = [...typed].flatMap((letter, at) => (letter === meant[at] ? [] : at));
  const [first = 0, second] = differing;
  if (second === undefined) return typed.length >= MIN_LETTERS.replaced;
  return (
    differing.length === 2 && second === first + 1 && typed[first] === meant[second] && typed[second] === meant[first]
  );
}
