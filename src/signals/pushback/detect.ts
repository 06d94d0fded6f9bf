import type { Verdict } from "../../history/moments.ts";
import { predict, type Weights } from "./linear.ts";
import type { Model } from "./model.ts";
import { type Observation, RECENT_PROMPTS } from "./observe.ts";
import { reasonsFor } from "./reasons.ts";
import { type Chances, mayRepeat, pushbackChance, repeatFeatures } from "./repeat-features.ts";

const PLAIN_CHANCE = 0.9;

export interface Weighed {
  observation: Observation;
  chances: Chances;
  /** Of the recent prompts, latest first. */
  earlier: Chances[];
}

export interface Judgement {
  verdict: Verdict;
  /** The estimated probability of pushback. */
  score: number;
  repeat: boolean;
  cues: string[];
}

/** The first stage, over one session's prompts in order. */
export function* weigh(observations: Iterable<Observation>, weights: Weights): Generator<Weighed> {
  let earlier: Chances[] = [];
  for (const observation of observations) {
    const chances = chancesOf(observation, weights);
    yield { observation, chances, earlier };
    earlier = [chances, ...earlier.slice(0, RECENT_PROMPTS - 1)];
  }
}

function chancesOf({ features, plain }: Observation, weights: Weights): Chances {
  const [correction, failure] = predict(weights, features);
  if (!plain) return { correction, failure };
  if (plain.verdict === "none") return { correction: 0, failure: 0 };
  return { correction: 0, failure: 0, [plain.verdict]: Math.max(PLAIN_CHANCE, correction + failure) };
}

/** The chance of being pushback and a repeat, so never more than the chance of pushback. */
export function repeatChance({ observation, chances, earlier }: Weighed, weights: Weights): number {
  if (observation.plain?.repeat) return pushbackChance(chances);
  if (!mayRepeat(observation, earlier)) return 0;
  return pushbackChance(chances) * predict(weights, repeatFeatures(observation, chances, earlier))[0];
}

export function decide(weighed: Weighed, model: Model): Judgement {
  const { observation, chances } = weighed;
  const chance = pushbackChance(chances);
  const score = Math.round(chance * 1000) / 1000;
  const { thresholds } = model;
  const repeat = chance >= thresholds.repeat && repeatChance(weighed, model.repeat) >= thresholds.repeat;
  if (!repeat && chance < thresholds.pushback) return { verdict: "none", score, repeat, cues: [] };
  const verdict = chances.failure > chances.correction ? "failure" : "correction";
  return { verdict, score, repeat, cues: reasonsFor(observation, model.pushback, { verdict, repeat }) };
}
