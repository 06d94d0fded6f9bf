import { mean } from "simple-statistics";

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

const THRESHOLDS = Array.from({ length: 56 }, (_, index) => (index + 5) / 100);
const SMOOTHING_STEPS = 5;

/** The threshold in the middle of the stretch with the best F1: the single best one is mostly luck. */
export function bestThreshold(scored: Scored[]): number {
  const claimsAt = (threshold: number) =>
    scored.map((one) => ({ claimed: one.chance >= threshold, actual: one.actual }));
  const scores = THRESHOLDS.map((threshold) => accuracy(claimsAt(threshold)).f1);
  const smoothed = scores.map((_, index) =>
    mean(scores.slice(Math.max(0, index - SMOOTHING_STEPS), index + SMOOTHING_STEPS + 1)),
  );
  return THRESHOLDS[smoothed.indexOf(Math.max(...smoothed))] ?? 0.5;
}
