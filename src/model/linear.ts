import { BUCKETS, type Vector } from "./features.ts";

/** A linear model as it ships in `weights/`: only hashes and numbers. */
export interface StoredLinear {
  bias: number;
  /** What one unit of a stored weight is worth. */
  unit: number;
  /** Base64 of five bytes for each feature: its index in three, and its weight in two. */
  weights: string;
}

export interface Linear {
  bias: number;
  unit: number;
  /** By feature index. */
  weights: Int16Array;
}

const ENTRY_BYTES = 5;
const MAX_STORED_WEIGHT = 0x7fff;

function eachWeight({ weights }: StoredLinear, take: (index: number, units: number) => void): void {
  const bytes = Buffer.from(weights, "base64");
  const entries = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < bytes.length; at += ENTRY_BYTES) {
    take(entries.getUint32(at, true) & 0xffffff, entries.getInt16(at + 3, true));
  }
}

export function loadLinear(stored: StoredLinear): Linear {
  const weights = new Int16Array(BUCKETS);
  eachWeight(stored, (index, units) => {
    weights[index] = units;
  });
  return { bias: stored.bias, unit: stored.unit, weights };
}

/** Searches the stored weights, which are in order of index. For a hook, which scores too little to gain by a table. */
export function lookUpScorer({ bias, unit, weights }: StoredLinear): (features: Vector) => number {
  const bytes = Buffer.from(weights, "base64");
  const entries = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const unitsOf = (index: number) => {
    for (let low = 0, high = bytes.length / ENTRY_BYTES; low < high; ) {
      const middle = (low + high) >>> 1;
      const found = entries.getUint32(middle * ENTRY_BYTES, true) & 0xffffff;
      if (found === index) return entries.getInt16(middle * ENTRY_BYTES + 3, true);
      if (found < index) low = middle + 1;
      else high = middle;
    }
    return 0;
  };
  return ({ indexes, values }) =>
    indexes.reduce((sum, index, at) => sum + unitsOf(index) * unit * (values[at] as number), bias);
}

/** Scores many sparse models in one pass over the features. The scores are valid until the next call. */
export function jointScorer(models: StoredLinear[]): (features: Vector) => Float32Array {
  // The weights of one feature form a linked list, which ends at entry 0.
  const size = 1 + models.reduce((sum, { weights }) => sum + Buffer.byteLength(weights, "base64") / ENTRY_BYTES, 0);
  const firstEntry = new Int32Array(BUCKETS);
  const [nextEntry, modelOf, weightOf] = [new Int32Array(size), new Uint8Array(size), new Float32Array(size)];
  let entries = 0;
  for (const [place, model] of models.entries()) {
    eachWeight(model, (index, units) => {
      nextEntry[++entries] = firstEntry[index] as number;
      firstEntry[index] = entries;
      modelOf[entries] = place;
      weightOf[entries] = units * model.unit;
    });
  }
  const biases = Float32Array.from(models, ({ bias }) => bias);
  const scores = biases.slice();
  return ({ indexes, values }) => {
    scores.set(biases);
    for (let at = 0; at < indexes.length; at++) {
      for (let entry = firstEntry[indexes[at] as number] as number; entry !== 0; entry = nextEntry[entry] as number) {
        const place = modelOf[entry] as number;
        scores[place] = (scores[place] as number) + (weightOf[entry] as number) * (values[at] as number);
      }
    }
    return scores;
  };
}

export function storeLinear(bias: number, weights: Map<number, number>): StoredLinear {
  let largest = Number.MIN_VALUE;
  for (const weight of weights.values()) largest = Math.max(largest, Math.abs(weight));
  const unit = largest / MAX_STORED_WEIGHT;
  const bytes = Buffer.alloc(weights.size * ENTRY_BYTES);
  for (const [place, [index, weight]] of [...weights].sort(([a], [b]) => a - b).entries()) {
    bytes.writeUIntLE(index, place * ENTRY_BYTES, 3);
    bytes.writeInt16LE(unit && Math.round(weight / unit), place * ENTRY_BYTES + 3);
  }
  return { bias, unit, weights: bytes.toString("base64") };
}

/** The weighted sum: for a logistic model, the log of the odds. */
export function score({ bias, unit, weights }: Linear, { indexes, values }: Vector): number {
  let sum = 0;
  for (let at = 0; at < indexes.length; at++)
    sum += (weights[indexes[at] as number] as number) * (values[at] as number);
  return bias + sum * unit;
}

export const sigmoid = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

export const probability = (model: Linear, features: Vector) => sigmoid(score(model, features));
