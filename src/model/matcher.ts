import { type Sign, signedStems } from "../text/negation.ts";
import { clauses, sentences } from "../text/sentences.ts";
import type { Vector } from "./features.ts";
import { likeness, Rarity } from "./likeness.ts";

export interface Match {
  /** Act on `sure` alone. Show `doubtful` to a person. */
  same: "sure" | "doubtful" | "no";
  /** From 0 to 1, to rank matches by. */
  score: number;
  /** One asks for what the other refuses. `same` is then "no". */
  opposite: boolean;
}

interface Wording {
  vector: Vector;
  stems: string[];
  signs: Map<string, Sign>;
}

const SURE_LIKENESS = 0.65;
const DOUBTFUL_LIKENESS = 0.35;

/** Answers "does this say the same?". It remembers each text that it has read, so keep one for a whole job. */
export class Matcher {
  readonly #rarity: Rarity;
  readonly #wordings = new Map<string, Wording>();

  /** `history` holds a person's sentences, which show what words are rare. Leave it out where none is at hand. */
  constructor(history: Iterable<string> = []) {
    this.#rarity = new Rarity(history);
  }

  /** Whether two rules are one. The order of the two does not matter. */
  compare(one: string, other: string): Match {
    const [ours, theirs] = [this.#read(one), this.#read(other)];
    const score = likeness(ours.vector, theirs.vector);
    if (score < DOUBTFUL_LIKENESS) return { same: "no", score, opposite: false };
    if (this.opposes(one, other)) return { same: "no", score, opposite: true };
    if (differInOnePlace(ours, theirs)) return { same: "no", score, opposite: false };
    return { same: score >= SURE_LIKENESS ? "sure" : "doubtful", score, opposite: false };
  }

  /** Whether a text says a rule again, whatever else it says. `rule` is its wording, then any accepted evidence. */
  restates(text: string, rule: string[]): Match {
    const partsOf = (whole: string) => [whole, ...sentences(whole).flatMap((one) => [one, ...clauses(one)])];
    const matches = partsOf(text).flatMap((part) => rule.map((wording) => this.compare(part, wording)));
    const rank = ({ same, score }: Match) => score + { sure: 2, doubtful: 1, no: 0 }[same];
    return matches.sort((a, b) => rank(b) - rank(a))[0] ?? { same: "no", score: 0, opposite: false };
  }

  /** Whether one text asks for what the other refuses. */
  opposes(one: string, other: string): boolean {
    const [ours, theirs] = [this.#read(one).signs, this.#read(other).signs];
    let balance = 0;
    for (const [stem, sign] of ours) {
      const theirSign = theirs.get(stem) ?? 0;
      if (sign === -1 || theirSign === -1) balance += sign * theirSign * stem.length;
    }
    return balance < 0;
  }

  /** For work on many pairs, such as clustering: the vector that `likeness` takes. */
  vector(text: string): Vector {
    return this.#rarity.vector(text);
  }

  #read(text: string): Wording {
    let wording = this.#wordings.get(text);
    if (!wording) {
      const signed = signedStems(text);
      const signs = new Map<string, Sign>();
      for (const { stem, sign } of signed) signs.set(stem, (signs.get(stem) ?? sign) === sign ? sign : 0);
      wording = { vector: this.vector(text), stems: signed.map(({ stem }) => stem), signs };
      this.#wordings.set(text, wording);
    }
    return wording;
  }
}

/** "Use pnpm in web" and "use uv in web": after the same word, each has a word that the other lacks. */
function differInOnePlace(one: Wording, other: Wording): boolean {
  const placesOfOwnWords = ({ stems }: Wording, { signs }: Wording) =>
    stems.flatMap((stem, at) => (signs.has(stem) || /^(?:an?|the)$/.test(stem) || at === 0 ? [] : [stems[at - 1]]));
  const theirs = placesOfOwnWords(other, one);
  return placesOfOwnWords(one, other).some((place) => theirs.includes(place));
}
