import { type Exposure, rateOf, total } from "./rates.ts";

const MAX_BURST_FAMILIES = 10;
const MIN_LOG_LIKELIHOOD_RATIO = 2;

/**
 * The families, oldest first, from before the run of trouble that led to a rule. People accept a rule when things
 * are at their worst, and things would have calmed down without it.
 */
export function withoutBurst(before: Exposure[]): Exposure[] {
  // Some trouble always comes just before a rule, however rare it is, so the last is always left out.
  const lastTrouble = before.findLastIndex(({ recurrences }) => recurrences > 0);
  const calm = before.slice(0, Math.min(Math.max(lastTrouble, 0), burstStart(before)));
  return rateOf(total(calm)) > rateOf(total(before)) ? [...calm, ...quietAfter(before, calm.length)] : calm;
}

// Leaving out a long quiet stretch along with the burst would raise the baseline, and flatter the rule.
function quietAfter(before: Exposure[], start: number): Exposure[] {
  return before.slice(start).filter(({ recurrences }) => recurrences === 0);
}

/** The likeliest point from which the rate was higher to the end; past the end if there is no clear one. */
function burstStart(before: Exposure[]): number {
  const all = total(before);
  const tail = { opportunities: 0, recurrences: 0 };
  let best = { start: before.length, gain: MIN_LOG_LIKELIHOOD_RATIO };
  for (const [start, family] of [...before.entries()].slice(-MAX_BURST_FAMILIES).reverse()) {
    tail.opportunities += family.opportunities;
    tail.recurrences += family.recurrences;
    const head = {
      opportunities: all.opportunities - tail.opportunities,
      recurrences: all.recurrences - tail.recurrences,
    };
    const gain = logLikelihood(head) + logLikelihood(tail) - logLikelihood(all);
    if (rateOf(tail) > rateOf(head) && gain > best.gain) best = { start, gain };
  }
  return best.start;
}

function logLikelihood(stretch: Exposure): number {
  return stretch.recurrences > 0 ? stretch.recurrences * Math.log(rateOf(stretch)) : 0;
}
