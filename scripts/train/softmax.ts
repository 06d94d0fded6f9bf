import { BUCKETS } from "../../src/model/features.ts";
import { type StoredLinear, storeLinear } from "../../src/model/linear.ts";
import { type Example, sharedFeatures } from "./logistic.ts";

const PASSES = 6;
const FIRST_STEP = 0.5;
/** The bias moves more slowly than the weights. */
const BIAS_VALUE = 0.3;
const MIN_WEIGHT = 0.03;
/** A large prime, so that stepping by it visits every example once, in a mixed order that is always the same. */
const STRIDE = 1_000_003;

/**
 * Logistic regression over several classes, whose numbers are the examples' targets: one model for each. It descends
 * an example at a time, and stopping early takes the place of a penalty.
 */
export function fitSoftmax(examples: Example[], classes: number): StoredLinear[] {
  const kept = sharedFeatures(examples);
  const columns = new Int32Array(BUCKETS);
  for (const [place, index] of kept.entries()) columns[index] = place + 1;
  const rows = examples.map(({ features, target, weight = 1 }) => {
    const entries = Array.from(features.indexes, (index, at) => ({
      start: (columns[index] as number) * classes,
      value: features.values[at] as number,
    }));
    return { target, weight, entries: [{ start: 0, value: BIAS_VALUE }, ...entries.filter(({ start }) => start > 0)] };
  });

  const weights = new Float32Array((kept.length + 1) * classes);
  const steps = PASSES * rows.length;
  for (let step = 0; step < steps; step++) {
    const { entries, target, weight } = rows[(step * STRIDE) % rows.length] as (typeof rows)[number];
    const odds = Array.from({ length: classes }, (_, one) =>
      Math.exp(entries.reduce((sum, { start, value }) => sum + (weights[start + one] as number) * value, 0)),
    );
    const total = odds.reduce((sum, one) => sum + one);
    for (const [one, own] of odds.entries()) {
      const change = weight * FIRST_STEP * (1 - step / steps) * (Number(one === target) - own / total);
      for (const { start, value } of entries) weights[start + one] = (weights[start + one] as number) + change * value;
    }
  }
  return Array.from({ length: classes }, (_, one) => {
    const own = kept.map((index, place) => [index, weights[(place + 1) * classes + one] as number] as const);
    const large = own.filter(([, weight]) => Math.abs(weight) >= MIN_WEIGHT);
    return storeLinear((weights[one] as number) * BIAS_VALUE, new Map(large));
  });
}
