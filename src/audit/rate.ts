import type { Rate } from "./audit.ts";
import { type Exposure, periodOf } from "./effect/rates.ts";
import type { Selector } from "./selector.ts";

/** What a rate is counted against. A prompt is pushback at most once, but a release can bring any number of reminders. */
export const UNITS = {
  prompt: { fewest: 20, ceiling: 1 },
  command: { fewest: 5, ceiling: Number.POSITIVE_INFINITY },
};
export type Unit = keyof typeof UNITS;

/** With fewer, nothing shows how much families differ. */
const MIN_FAMILIES = 3;

/** `families` are oldest first. */
export function estimateRate(families: Exposure[], open: Selector, unit: Unit = "prompt"): Rate {
  const { recurrences, opportunities, rate, interval } = periodOf(families, UNITS[unit].ceiling);
  const enough = families.length >= MIN_FAMILIES && opportunities >= UNITS[unit].fewest;
  return {
    count: recurrences,
    of: opportunities,
    per100: rate === null ? null : per100(rate),
    interval: interval && enough ? { low: per100(interval.low), high: per100(interval.high) } : null,
    open,
  };
}

export function per100(share: number): number {
  return Math.round(share * 10_000) / 100;
}
