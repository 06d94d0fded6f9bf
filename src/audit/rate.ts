import { type Exposure, periodOf, rateOf, rateRatio, total } from "../effect/rates.ts";
import type { Rate } from "./audit.ts";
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

/** A few families can have similar rates by chance, so at least the usual variation between them is assumed. */
function usualClumping(families: Exposure[]): number {
  const all = total(families);
  const squares = families.reduce((sum, { opportunities }) => sum + opportunities ** 2, 0);
  return 1 + (USUAL_SPREAD ** 2 * rateOf(all) * squares) / Math.max(1, all.opportunities);
}

export function per100(share: number): number {
  return Math.round(share * 10_000) / 100;
}
