export const GROUPS = ["cue", "detail", "context", "word", "reply"] as const;

export type Group = (typeof GROUPS)[number];
export type Features = Partial<Record<Group, Set<string>>>;

/** For each feature, a weight for each outcome but the ordinary one. */
export type Weights = Partial<Record<Group, Map<string, number[]>>>;

const PADDING_FEATURES = 4;
const DAMPING = 0.6;

/** The value of each feature of a group. A long text's words count for less, or length alone would decide. */
export function featureValue(group: Group, features: number): number {
  return group === "word" ? (1 + features / PADDING_FEATURES) ** -DAMPING : 1;
}

/** The probability of each outcome but the ordinary one, by multinomial logistic regression. */
export function predict(weights: Weights, features: Features): [number, number] {
  let first = 0;
  let second = 0;
  for (const group of GROUPS) {
    const names = features[group];
    const known = weights[group];
    if (!names || !known) continue;
    const value = featureValue(group, names.size);
    for (const name of names) {
      const weight = known.get(name);
      if (!weight) continue;
      first += value * (weight[0] ?? 0);
      // A model of one outcome has no second weight, and that outcome is then impossible.
      second += value * (weight[1] ?? Number.NEGATIVE_INFINITY);
    }
  }
  const total = 1 + Math.exp(first) + Math.exp(second);
  return [Math.exp(first) / total, Math.exp(second) / total];
}
