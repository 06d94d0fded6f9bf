import { words } from "../text/tokens.ts";
import { BUCKETS, Features, type Vector } from "./features.ts";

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
