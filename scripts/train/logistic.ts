import { conjugateGradient } from "fmin/src/conjugateGradient.js";
import { BUCKETS, type Vector } from "../../src/model/features.ts";
import { type StoredLinear, sigmoid, storeLinear } from "../../src/model/linear.ts";

/** An n-gram that fewer people have typed could be somebody's own text, so it gets no weight. */
export const MIN_OWNERS = 3;

export interface Example {
  features: Vector;
  /** 1 or 0, or a probability between them. */
  target: number;
  /** Whose history it is from. A model-written example has no owner: its text is nobody's, so all of it may ship. */
  owner: string | undefined;
  /** How many examples it counts as. */
  weight?: number;
}

export interface FitOptions {
  /** The loss is the sum of the log losses, plus this times half the sum of the squared weights. */
  penalty?: number;
  iterations?: number;
  /** Smaller weights are not stored. */
  minWeight?: number;
}

/** Logistic regression. The same examples give the same weights. */
export function fitLogistic(examples: Example[], options: FitOptions = {}): StoredLinear {
  const { penalty = 1, iterations = 40, minWeight = 0 } = options;
  const kept = sharedFeatures(examples);
  const rows = renumbered(examples, kept);
  const bias = kept.length;

  function loss(weights: Float64Array, gradient: Float64Array): number {
    let total = 0;
    for (let column = 0; column < bias; column++) {
      const weight = weights[column] as number;
      total += (penalty * weight * weight) / 2;
      gradient[column] = penalty * weight;
    }
    gradient[bias] = 0;
    for (const { indexes, values, target, weight } of rows) {
      let sum = 0;
      for (let at = 0; at < indexes.length; at++) {
        sum += (weights[indexes[at] as number] as number) * (values[at] as number);
      }
      total += weight * (Math.max(sum, 0) + Math.log1p(Math.exp(-Math.abs(sum))) - target * sum);
      const error = weight * (sigmoid(sum) - target);
      for (let at = 0; at < indexes.length; at++) {
        const column = indexes[at] as number;
        gradient[column] = (gradient[column] as number) + error * (values[at] as number);
      }
    }
    return total;
  }

  const { x } = conjugateGradient(loss, new Float64Array(bias + 1), { maxIterations: iterations });
  const weights = kept.map((index, column) => [index, x[column] as number] as const);
  return storeLinear(x[bias] as number, new Map(weights.filter(([, weight]) => Math.abs(weight) >= minWeight)));
}

/** The indexes of the features that may ship. */
export function sharedFeatures(examples: Pick<Example, "features" | "owner">[]): number[] {
  const owners = new Uint8Array(BUCKETS);
  for (const owner of new Set(examples.map((example) => example.owner))) {
    const counted = new Uint8Array(BUCKETS);
    for (const { features } of examples.filter((example) => example.owner === owner)) {
      for (const index of features.indexes) {
        if (counted[index]) continue;
        counted[index] = 1;
        owners[index] = owner === undefined ? MIN_OWNERS : Math.min(MIN_OWNERS, (owners[index] as number) + 1);
      }
    }
  }
  const shared: number[] = [];
  for (let index = 0; index < BUCKETS; index++) if (owners[index] === MIN_OWNERS) shared.push(index);
  return shared;
}

/** Each example with only the kept features, numbered from 0, and then a constant for the bias. */
function renumbered(examples: Example[], kept: number[]) {
  const columns = new Int32Array(BUCKETS).fill(-1);
  for (const [column, index] of kept.entries()) columns[index] = column;
  return examples.map(({ features, target, weight = 1 }) => {
    const indexes = new Int32Array(features.indexes.length + 1);
    const values = new Float32Array(indexes.length);
    let count = 0;
    for (let at = 0; at < features.indexes.length; at++) {
      indexes[count] = columns[features.indexes[at] as number] as number;
      values[count] = features.values[at] as number;
      if (indexes[count] !== -1) count++;
    }
    indexes[count] = kept.length;
    values[count++] = 1;
    return { indexes: indexes.slice(0, count), values: values.slice(0, count), target, weight };
  });
}
