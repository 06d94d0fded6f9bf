import { type Features, featureValue, GROUPS, type Group, type Weights } from "../../src/mining/pushback/linear.ts";
import { minimise } from "./minimise.ts";

/** A feature that fewer owners share could be one project's jargon, or something private. */
export const MIN_OWNERS = 3;

export interface Example {
  features: Features;
  /** 0 is the ordinary outcome. */
  outcome: 0 | 1 | 2;
  owner: string;
  weight: number;
}

interface Row {
  columns: number[];
  values: number[];
  outcome: number;
  weight: number;
}

export const FIT = { shared: 1, nb: 0 };

/**
 * Logistic regression with a ridge penalty. Each feature has a weight for each outcome and one that they share, so
 * that what corrections and failures have in common is learned from both.
 */
export function regress(examples: Example[], penalty: number): Weights {
  const vocabulary = vocabularyOf(examples);
  let size = 0;
  for (const names of vocabulary.values()) size += names.size;
  const rows = examples.map((example) => rowOf(example, vocabulary));
  const outcomes = examples.some(({ outcome }) => outcome === 2) ? 2 : 1;
  const point = minimise((at, gradient) => loss(rows, outcomes, penalty, at, gradient), size * 2);
  const weights: Weights = {};
  for (const [group, names] of vocabulary) {
    weights[group] = new Map(
      Array.from(names, ([name, column]) => [name, [...point.subarray(column, column + outcomes)]]),
    );
  }
  return weights;
}

type Vocabulary = Map<Group, Map<string, number>>;

function vocabularyOf(examples: Example[]): Vocabulary {
  const vocabulary: Vocabulary = new Map();
  let column = 0;
  for (const group of GROUPS) {
    const owners = new Map<string, string[]>();
    for (const { features, owner } of examples) {
      for (const name of features[group] ?? []) {
        const seen = owners.get(name);
        if (!seen) owners.set(name, [owner]);
        else if (seen.length < MIN_OWNERS && !seen.includes(owner)) seen.push(owner);
      }
    }
    const common = [...owners].filter(([, seen]) => seen.length >= MIN_OWNERS).map(([name]) => name);
    vocabulary.set(group, new Map(common.sort().map((name, index) => [name, column + index * 2])));
    column += common.length * 2;
  }
  return vocabulary;
}

function rowOf({ features, outcome, weight }: Example, vocabulary: Vocabulary): Row {
  const row: Row = { columns: [], values: [], outcome, weight };
  for (const [group, known] of vocabulary) {
    const names = features[group] ?? new Set();
    const value = featureValue(group, names.size);
    for (const name of names) {
      const column = known.get(name);
      if (column === undefined) continue;
      row.columns.push(column);
      row.values.push(value);
    }
  }
  return row;
}

function loss(rows: Row[], outcomes: number, penalty: number, point: Float64Array, gradient: Float64Array): number {
  let total = 0;
  const tie = outcomes === 2 ? FIT.shared / (1 + 2 * FIT.shared) : 0;
  for (let column = 0; column < point.length; column += 2) {
    const [first, second] = [point[column] ?? 0, point[column + 1] ?? 0];
    const shared = tie * (first + second);
    gradient[column] = penalty * (first - shared);
    gradient[column + 1] = penalty * (second - shared);
    total += (penalty * (first * (first - shared) + second * (second - shared))) / 2;
  }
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
