import { words } from "../text/tokens.ts";
import { BUCKETS, Features, type Vector } from "./features.ts";
import type { Linear } from "./linear.ts";
import { rarityOf, type Terms, type Topic } from "./terms.ts";

// How alike two texts are, as a cosine. `likeness` compares their letters, which suits a pair: it forgives typos and
// needs no training. `overlap` compares a few weighted terms, so that a whole history can be grouped through an index.

const features = new Features();

/** The distinct character 3- to 5-grams of a text's words, valid until the next call. */
function gramsOf(text: string): Int32Array {
  return features.clear().addCharacters("", words(text).join(" ")).view().indexes;
}

/** How rare each n-gram is among some texts, such as the sentences of one history. With no texts, all weigh alike. */
export class Rarity {
  readonly #holders = new Uint32Array(BUCKETS);
  #texts = 0;

  constructor(texts: Iterable<string> = []) {
    for (const text of texts) {
      this.#texts++;
      for (const index of gramsOf(text)) this.#holders[index] = (this.#holders[index] as number) + 1;
    }
  }

  /** A text's TF-IDF vector, of length 1 and sorted by index. */
  vector(text: string): Vector {
    const indexes = gramsOf(text).slice().sort();
    const values = new Float32Array(indexes.length);
    let squares = 0;
    for (let at = 0; at < indexes.length; at++) {
      const value = 1 + Math.log((1 + this.#texts) / (1 + (this.#holders[indexes[at] as number] as number)));
      values[at] = value;
      squares += value * value;
    }
    const length = Math.sqrt(squares);
    return { indexes, values: values.map((value) => value / length) };
  }
}

/** From 0 to 1: the cosine of two vectors from `Rarity.vector`. It is blind to negation; `matcher.ts` is not. */
export function likeness(one: Vector, other: Vector): number {
  let sum = 0;
  for (let ours = 0, theirs = 0; ours < one.indexes.length && theirs < other.indexes.length; ) {
    const gap = (one.indexes[ours] as number) - (other.indexes[theirs] as number);
    if (gap === 0) sum += (one.values[ours] as number) * (other.values[theirs] as number);
    if (gap <= 0) ours++;
    if (gap >= 0) theirs++;
  }
  return Math.min(1, sum);
}

/** Weights by term. */
export type Subject = Map<number, number>;

/** A word that nobody repeats, such as a typo or a name, should not keep two texts far apart. */
const WEIGHT_OF_UNREPEATED = 0.6;
/** At most this much of a subject is its topics, so a topic alone joins two texts only loosely. */
const TOPIC_SHARE = 0.3;

/** How many of the texts hold each term. */
export function countHolders(texts: Terms[]): Map<number, number> {
  const holders = new Map<number, number>();
  for (const { terms } of texts) for (const term of terms) holders.set(term, (holders.get(term) ?? 0) + 1);
  return holders;
}

/**
 * Gives a text's subject, such that `overlap` of two is their cosine. A term weighs more the rarer it is, both among
 * the `total` texts and for people at large. One that no other text holds counts towards the length only.
 */
export function subjectFinder(holders: Map<number, number>, total: number, rarity: Linear) {
  return ({ terms, weights, topics = [] }: Terms & { topics?: Topic[] }): Subject => {
    let squares = 0;
    const weighed = terms.map((term, at) => {
      const held = holders.get(term) ?? 1;
      const rareness = Math.log((total + 1) / held) + rarityOf(term, rarity);
      const weight = rareness * (weights[at] as number) * (held > 1 ? 1 : WEIGHT_OF_UNREPEATED);
      squares += weight * weight;
      return held > 1 ? weight : 0;
    });
    const sureness = topics.reduce((sum, [, chance]) => sum + Math.sqrt(chance), 0);
    const share = TOPIC_SHARE * Math.min(1, sureness);
    const subject: Subject = new Map();
    for (const [term, chance] of topics) subject.set(term, Math.sqrt((share * Math.sqrt(chance)) / sureness));
    for (const [at, weight] of weighed.entries()) {
      if (weight > 0) subject.set(terms[at] as number, weight * Math.sqrt((1 - share) / squares));
    }
    return subject;
  };
}

export function overlap(one: Subject, other: Subject): number {
  if (one.size > other.size) return overlap(other, one);
  let sum = 0;
  for (const [term, weight] of one) sum += weight * (other.get(term) ?? 0);
  return sum;
}
