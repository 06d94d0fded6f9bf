import { featureValue, type Weights } from "../../src/signals/pushback/linear.ts";
import { minimise } from "./minimise.ts";
import { type Example, type Vocabulary, vocabularyOf } from "./vocabulary.ts";

/** How much of a feature's two weights goes unpenalised when they agree. At 0.5 they would be one. */
const TIE = 0.43;

interface Row {
  columns: number[];
  values: number[];
  outcome: number;
  weight: number;
}

/**
 * Logistic regression with a ridge penalty, for one or two outcomes beside the ordinary one. A feature's two weights are
 * pulled together, so that what corrections and failures have in common is learned from both.
 */
export function regress(examples: Example[], penalty: number): Weights {
  const vocabulary = vocabularyOf(examples);
  const size = [...vocabulary.values()].reduce((sum, terms) => sum + terms.size, 0);
  const rows = examples.map((example) => rowOf(example, vocabulary));
  const outcomes = examples.some(({ outcome }) => outcome === 2) ? 2 : 1;
  const point = minimise(
    (at, gradient) => ridge(penalty, outcomes === 2 ? TIE : 0, at, gradient) + loss(rows, outcomes, at, gradient),
    size * 2,
  );
  const weights: Weights = {};
  for (const [group, terms] of vocabulary) {
    const found = new Map<string, number[]>();
    for (const [name, { index, freedom }] of terms) {
      found.set(
        name,
        Array.from(point.subarray(index * 2, index * 2 + outcomes), (weight) => weight * freedom),
      );
    }
    weights[group] = found;
  }
  return weights;
}

function rowOf({ features, outcome, weight }: Example, vocabulary: Vocabulary): Row {
  const row: Row = { columns: [], values: [], outcome, weight };
  for (const [group, terms] of vocabulary) {
    const names = features[group] ?? new Set();
    const value = featureValue(group, names.size);
    for (const name of names) {
      const term = terms.get(name);
      if (!term) continue;
      row.columns.push(term.index * 2);
      row.values.push(value * term.freedom);
    }
  }
  return row;
}

/** Returns the penalty, and sets the gradient to its own. */
function ridge(penalty: number, tie: number, point: Float64Array, gradient: Float64Array): number {
  let total = 0;
  for (let column = 0; column < point.length; column += 2) {
    const first = point[column] ?? 0;
    const second = point[column + 1] ?? 0;
    const shared = tie * (first + second);
    gradient[column] = penalty * (first - shared);
    gradient[column + 1] = penalty * (second - shared);
    total += (penalty * (first * (first - shared) + second * (second - shared))) / 2;
  }
  return total;
}

/** Returns the negative log-likelihood, and adds its gradient. */
function loss(rows: Row[], outcomes: number, point: Float64Array, gradient: Float64Array): number {
  let total = 0;
  for (const { columns, values, outcome, weight } of rows) {
    let first = 0;
    let second = outcomes === 2 ? 0 : Number.NEGATIVE_INFINITY;
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index] ?? 0;
      const value = values[index] ?? 0;
      first += value * (point[column] ?? 0);
      second += value * (point[column + 1] ?? 0);
    }
    const sum = 1 + Math.exp(first) + Math.exp(second);
    total += weight * (Math.log(sum) - (outcome === 0 ? 0 : outcome === 1 ? first : second));
    const firstError = weight * (Math.exp(first) / sum - Number(outcome === 1));
    const secondError = weight * (Math.exp(second) / sum - Number(outcome === 2));
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index] ?? 0;
      const value = values[index] ?? 0;
      gradient[column] = (gradient[column] ?? 0) + value * firstError;
      gradient[column + 1] = (gradient[column + 1] ?? 0) + value * secondError;
    }
  }
  return total;
}
