export interface Outcome {
  claimed: boolean;
  actual: boolean;
}

export interface Accuracy {
  actual: number;
  precision: number;
  recall: number;
  f1: number;
}

export function accuracy(outcomes: Outcome[]): Accuracy {
  const count = (holds: (outcome: Outcome) => boolean) => outcomes.filter(holds).length;
  const claimed = count((outcome) => outcome.claimed);
  const actual = count((outcome) => outcome.actual);
  const right = count((outcome) => outcome.claimed && outcome.actual);
  const share = (part: number, whole: number) => Number((whole ? part / whole : 0).toFixed(3));
  return {
    actual,
    precision: share(right, claimed),
    recall: share(right, actual),
    f1: share(2 * right, claimed + actual),
  };
}

const THRESHOLDS = Array.from({ length: 56 }, (_, index) => (index + 5) / 100);
const SMOOTHING = 0.05;

/** The threshold in the middle of the best stretch: the single best one is mostly luck. */
export function bestThreshold(scored: { chance: number; actual: boolean }[]): number {
  const tried = THRESHOLDS.map((threshold) => ({
    threshold,
    ...accuracy(scored.map(({ chance, actual }) => ({ claimed: chance >= threshold, actual }))),
  }));
  const smoothed = THRESHOLDS.map((middle) => {
    const near = tried.filter(({ threshold }) => Math.abs(threshold - middle) < SMOOTHING);
    return near.reduce((sum, { f1 }) => sum + f1, 0) / near.length;
  });
  return THRESHOLDS[smoothed.indexOf(Math.max(...smoothed))] ?? 0.5;
}
