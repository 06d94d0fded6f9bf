import { probit } from "simple-statistics";
import { clumping, type Exposure, periodOf, rateOf, rateRatio, total } from "../effect/rates.ts";
import type { Direction, Rate } from "./audit.ts";
import type { Selector } from "./selector.ts";

/** What a rate is counted against. A prompt is pushback at most once, but a release can bring any number of reminders. */
export const UNITS = {
  prompt: { fewest: 20, ceiling: 1 },
  command: { fewest: 5, ceiling: Number.POSITIVE_INFINITY },
};
export type Unit = keyof typeof UNITS;

/** With fewer families, the variation between them cannot be estimated. */
const MIN_FAMILIES = 3;

/** The standard deviation of families' own rates, as a share of the mean. */
const USUAL_SPREAD = 0.5;

/** `families` are oldest first. */
export function estimateRate(families: Exposure[], open: Selector, unit: Unit = "prompt"): Rate {
  const { recurrences, opportunities, rate, interval } = periodOf(
    families,
    UNITS[unit].ceiling,
    usualClumping(families),
  );
  const enough = families.length >= MIN_FAMILIES && opportunities >= UNITS[unit].fewest;
  return {
    count: recurrences,
    of: opportunities,
    per100: rate === null ? null : per100(rate),
    interval: interval && enough ? { low: per100(interval.low), high: per100(interval.high) } : null,
    open,
  };
}

/** The rate of `after` over that of `before`. */
export function estimateRatio(before: Exposure[], after: Exposure[]) {
  return rateRatio(before, after, usualClumping([...before, ...after]));
}

/** An answer in words is believed more readily than a table, so it needs more: this many families on each side. */
const MIN_FAMILIES_TO_ANSWER = 5;
export const MIN_OCCURRENCES_TO_ANSWER = 5;
const FALSE_ALARMS = 0.05;
const Z_90 = 1.645;

export const isEnoughToAnswer = (families: Exposure[]) =>
  families.length >= MIN_FAMILIES_TO_ANSWER && total(families).opportunities >= UNITS.prompt.fewest;

/**
 * Whether the second rate is above or below the first, by a two-sided test at 5% whose variance comes from the scatter
 * between families. `tests` is how many such comparisons the answer was picked from.
 */
export function direction(first: Exposure[], second: Exposure[], tests = 1): Direction {
  const both = [...first, ...second];
  if (![first, second].every(isEnoughToAnswer) || total(both).recurrences < MIN_OCCURRENCES_TO_ANSWER) {
    return "cannot tell";
  }
  const z = probit(1 - FALSE_ALARMS / 2 / tests);
  // Student's t, to first order: the scatter is itself estimated from few families.
  const t = z * (1 + (z ** 2 + 1) / (4 * (both.length - 2)));
  // A variance that is larger by this factor turns the 90% interval into the one that is wanted.
  const widened = (t / Z_90) ** 2 * Math.max(usualClumping(both), clumping(first, second));
  if ((rateRatio(first, second, widened)?.high ?? 1) < 1) return "down";
  return (rateRatio(second, first, widened)?.high ?? 1) < 1 ? "up" : "cannot tell";
}

/** A few families can have similar rates by chance, so at least the usual variation between them is assumed. */
function usualClumping(families: Exposure[]): number {
  const all = total(families);
  const squares = families.reduce((sum, { opportunities }) => sum + opportunities ** 2, 0);
  return 1 + (USUAL_SPREAD ** 2 * rateOf(all) * squares) / Math.max(1, all.opportunities);
}

export function per100(share: number): number {
  return Math.round(share * 10_000) / 100;
}
