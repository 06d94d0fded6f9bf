export interface Outcome {
  claimed: boolean;
  actual: boolean;
}

export interface Scored {
  chance: number;
  actual: boolean;
}

export const share = (part: number, whole: number) => Number((whole ? part / whole : 0).toFixed(3));

const countActual = (items: { actual: boolean }[]) => items.filter(({ actual }) => actual).length;

/** `actual` counts the true cases, if some are not among the outcomes. */
export function accuracy(outcomes: Outcome[], actual = countActual(outcomes)) {
  const claims = outcomes.filter(({ claimed }) => claimed);
  const right = countActual(claims);
  return {
    actual,
    claimed: claims.length,
    precision: share(right, claims.length),
    recall: share(right, actual),
    f1: share(2 * right, claims.length + actual),
  };
}

const LEAST_CHANCE = 0.001;

export function logLoss(scored: Scored[]): number {
  return scored.reduce(
    (sum, { chance, actual }) => sum - Math.log(Math.max(LEAST_CHANCE, actual ? chance : 1 - chance)),
    0,
  );
}

/**
 * For calibrated probabilities, the threshold with the best F1 is half of that F1. It varies far less between samples
 * than the threshold at which the best F1 happened to fall.
 */
export function bestThreshold(scored: Scored[]): number {
  const actual = countActual(scored);
  let right = 0;
  let best = 0;
  for (const [rank, one] of scored.toSorted((a, b) => b.chance - a.chance).entries()) {
    if (one.actual) right++;
    best = Math.max(best, (2 * right) / (rank + 1 + actual));
  }
  return best > 0 ? share(best, 2) : 1;
}
