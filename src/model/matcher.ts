import { memoize, once } from "es-toolkit";
import { clauses, sentences } from "../text/sentences.ts";
import {
  type Difference,
  differenceOf,
  disagree,
  lacksWhatIsAsked,
  readWording,
  replacesThing,
  type Wording,
} from "./differences.ts";
import { Features, type Vector } from "./features.ts";
import { likeness, Rarity } from "./likeness.ts";
import { loadLinear, probability, type StoredLinear } from "./linear.ts";
import { loadTermWeights, TELLING } from "./terms.ts";
import shipped from "./weights/matcher.json" with { type: "json" };

export interface Match {
  /** Act on `sure` alone. Show `doubtful` to a person. */
  same: "sure" | "doubtful" | "no";
  /** From 0 to 1: how alike the two are worded, to rank matches by. */
  score: number;
  /** One asks for what the other refuses. `same` is then "no". */
  opposite: boolean;
}

export interface StoredMatcher {
  terms: StoredLinear;
  /** The probability that two wordings are of one rule, from `pairFeatures`. */
  same: StoredLinear;
  thresholds: Record<"sure" | "doubtful", number>;
}

export function loadMatcher({ terms, same, thresholds }: StoredMatcher) {
  return { weightOf: loadTermWeights(terms), same: loadLinear(same), thresholds };
}

export const shippedMatcher = once(() => loadMatcher(shipped));

const evenRarity = once(() => new Rarity());
const features = new Features();
/** Less alike than this, two texts are about different things. Most pairs are, and cost no more work. */
const MIN_LIKENESS = 0.1;
const ASIDE = /\([^()]*\)/g;
const MIN_LIKENESS_OF_OPPOSITES = 0.35;

/** Answers "does this say the same?". It remembers each text that it has read, so keep one for a whole job. */
export class Matcher {
  readonly #model;
  readonly #read;
  readonly #vector = memoize((text: string) => evenRarity().vector(text));

  constructor(model = shippedMatcher()) {
    this.#model = model;
    this.#read = memoize((text: string) => readWording(text, model.weightOf));
  }

  /** Whether two rules are one. The order of the two does not matter. */
  compare(one: string, other: string): Match {
    const score = this.score(one, other);
    if (score < MIN_LIKENESS) return { same: "no", score, opposite: false };
    const { same, thresholds } = this.#model;
    const chance = probability(same, this.pairFeatures(one, other));
    if (chance < thresholds.doubtful) return { same: "no", score, opposite: false };
    const difference = this.difference(one, other);
    if (difference && difference !== "detail") {
      return { same: "no", score, opposite: difference === "opposite" && score >= MIN_LIKENESS_OF_OPPOSITES };
    }
    return { same: chance >= thresholds.sure && !difference ? "sure" : "doubtful", score, opposite: false };
  }

  /** Whether a text says a rule again, whatever else it says. To search a whole history, see `restatements.ts`. */
  restates(text: string, wordings: string[]): Match {
    const partsOf = (whole: string) => [
      whole,
      ...sentences(whole).flatMap((one) => [one, one.replace(ASIDE, ""), ...clauses(one)]),
    ];
    const matches = partsOf(text).flatMap((part) => wordings.map((wording) => this.compare(part, wording)));
    const rank = ({ same, score }: Match) => score + { sure: 2, doubtful: 1, no: 0 }[same];
    return matches.sort((a, b) => rank(b) - rank(a))[0] ?? { same: "no", score: 0, opposite: false };
  }

  /** Whether one text asks for any of what the other refuses, however unlike they are otherwise. */
  opposes(one: string, other: string): boolean {
    return disagree(this.#read(one), this.#read(other));
  }

  /** What keeps two texts from being one rule, however alike they are. */
  difference(one: string, other: string): Difference | undefined {
    return differenceOf(this.#read(one), this.#read(other));
  }

  /** Whether two texts are one sentence with another thing put in. */
  replaces(one: string, other: string): boolean {
    return replacesThing(this.#read(one), this.#read(other));
  }

  /** "Commit to main" against "use a branch, never commit to main": it asks for the refused half alone. */
  takesRefusedHalf(text: string, rule: string): boolean {
    return lacksWhatIsAsked(this.#read(text), this.#read(rule)) && this.difference(text, rule) === "opposite";
  }

  /** From 0 to 1: how alike two texts are worded. */
  score(one: string, other: string): number {
    return likeness(this.#vector(one), this.#vector(other));
  }

  /** Valid until the next call. */
  pairFeatures(one: string, other: string): Vector {
    const [ours, theirs] = [this.#read(one), this.#read(other)];
    const shared = [...ours.uses].filter(([term]) => theirs.uses.has(term)).map(([, { weight }]) => weight);
    const sharedWeight = shared.reduce((sum, weight) => sum + weight, 0);
    const shares = [ours, theirs].map((wording) => sharedWeight && sharedWeight / totalWeight(wording));
    return features
      .clear()
      .add("letters", this.score(one, other))
      .add("smaller share", Math.min(...shares))
      .add("larger share", Math.max(...shares))
      .add("telling terms", Math.log1p(shared.filter((weight) => weight >= TELLING).length))
      .view();
  }
}

function totalWeight({ uses }: Wording): number {
  let total = 0;
  for (const { weight } of uses.values()) total += weight;
  return total;
}
