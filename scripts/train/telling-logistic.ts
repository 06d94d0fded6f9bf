import { BUCKETS } from "../../src/model/features.ts";
import { loadLinear, type StoredLinear, storeLinear } from "../../src/model/linear.ts";
import { type Example, type FitOptions, fitLogistic } from "./logistic.ts";

const LEAST_SCALE = 0.5;

/**
 * Logistic regression that penalises a feature less, the more unevenly the two classes hold it. A rare word that tells
 * much then gets a large weight from a few examples. The scales are folded into the weights, so scoring needs none.
 */
export function fitTelling(examples: Example[], options?: FitOptions): StoredLinear {
  const [inYes, inNo] = [new Float64Array(BUCKETS), new Float64Array(BUCKETS)];
  let [yes, no] = [0, 0];
  for (const { features, target, weight = 1 } of examples) {
    yes += weight * target;
    no += weight * (1 - target);
    for (const index of features.indexes) {
      inYes[index] = (inYes[index] as number) + weight * target;
      inNo[index] = (inNo[index] as number) + weight * (1 - target);
    }
  }
  const scales = inYes.map(
    (held, index) => LEAST_SCALE + Math.abs(Math.log((held + 1) / ((inNo[index] as number) * (yes / no) + 1))),
  );
  const scaled = examples.map(({ features: { indexes, values }, ...example }) => ({
    ...example,
    features: { indexes, values: values.map((value, at) => value * (scales[indexes[at] as number] as number)) },
  }));
  const { bias, unit, weights } = loadLinear(fitLogistic(scaled, options));
  const folded = new Map<number, number>();
  weights.forEach((units, index) => {
    if (units !== 0) folded.set(index, units * unit * (scales[index] as number));
  });
  return storeLinear(bias, folded);
}
