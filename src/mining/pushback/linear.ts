/** How strongly each group of features may speak. Single words are many and noisy, so theirs is the weakest voice. */
export const GROUP_SCALES = {
  cue: 1,
  context: 1,
  detail: 0.5,
  word: 1,
  pair: 1,
  reply: 1,
  summary: 0.5,
  pasted: 1,
};

export type Group = keyof typeof GROUP_SCALES;
export type Features = Partial<Record<Group, Set<string>>>;

/** For each feature, a weight for each outcome but the ordinary one. */
export type Weights = Partial<Record<Group, Map<string, number[]>>>;

export const GROUPS = Object.keys(GROUP_SCALES) as Group[];

export const TUNE = { power: 0.4, pad: 4 };

/** The value of each feature of a group. A long text's words count for less, or length alone would decide. */
export function featureValue(group: Group, features: number): number {
  const isText = group !== "cue" && group !== "context" && group !== "detail";
  return GROUP_SCALES[group] / (isText ? ((features + TUNE.pad) / TUNE.pad) ** TUNE.power : 1);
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
      second += value * (weight[1] ?? Number.NEGATIVE_INFINITY);
    }
  }
  const total = 1 + Math.exp(first) + Math.exp(second);
  return [Math.exp(first) / total, Math.exp(second) / total];
}
