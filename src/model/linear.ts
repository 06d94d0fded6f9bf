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

export function loadLinear({ bias, unit, weights: stored }: StoredLinear): Linear {
  const bytes = Buffer.from(stored, "base64");
  const entries = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const weights = new Int16Array(BUCKETS);
  for (let at = 0; at < bytes.length; at += ENTRY_BYTES) {
    weights[entries.getUint32(at, true) & 0xffffff] = entries.getInt16(at + 3, true);
  }
  return { bias, unit, weights };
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
