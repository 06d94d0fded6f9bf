import { GROUPS, type Group, type Weights } from "./linear.ts";

export interface Model {
  /** Outcomes: correction, failure. */
  pushback: Weights;
  /** One outcome: that this pushback is a repeat. */
  repeat: Weights;
  thresholds: { pushback: number; repeat: number };
}

type StoredWeights = Partial<Record<Group, Record<string, number[]>>>;

/** As in weights.json. */
export interface StoredModel extends Pick<Model, "thresholds"> {
  pushback: StoredWeights;
  repeat: StoredWeights;
}

export function loadModel({ pushback, repeat, thresholds }: StoredModel): Model {
  return { pushback: loadWeights(pushback), repeat: loadWeights(repeat), thresholds };
}

// Maps, because a prompt may hold the word "constructor".
function loadWeights(stored: StoredWeights): Weights {
  return Object.fromEntries(GROUPS.map((group) => [group, new Map(Object.entries(stored[group] ?? {}))]));
}
