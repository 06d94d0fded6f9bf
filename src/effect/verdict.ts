import { plural } from "../text/plural.ts";
import { withoutBurst } from "./burst.ts";
import { type Exposure, type Interval, type Period, periodOf, rateRatio } from "./rates.ts";

export type Verdict = "working" | "ignored" | "not delivered" | "no opportunity" | "too early";

export interface Judgement {
  verdict: Verdict;
  /** Why, as a phrase to follow the verdict. */
  reason: string;
  before: Period;
  /** `before`, without the burst that led to the rule. */
  baseline: Period;
  after: Period;
  /** The rate after over the baseline's, with a 90% interval. */
  ratio: ({ value: number } & Interval) | null;
}

const MIN_FAMILIES_AFTER = 5;
const MIN_FAMILIES_IN_BASELINE = 2;
export const MIN_FAMILIES_TO_CALL_IGNORED = 2;
/** A rule works when at most this share of the old rate is left. */
const MAX_RATIO_OF_WORKING = 0.5;
/** Above this share, a lull explains a drop too easily, and the interval must stay well below 1. */
const MAX_RATIO_OF_LARGE_DROP = 0.4;
const MAX_HIGH_OF_MODEST_DROP = 0.75;
/** If bursts come at random, the wait for the second is over nine times that for the first 1 time in 10. */
const QUIET_PER_WAIT = 9;
/** A rule is not called ignored while it may still have removed four fifths. */
const RATIO_OF_CLEAR_SUCCESS = 0.2;

/** Both lists hold only families with an opportunity, oldest first. */
export function judge(familiesBefore: Exposure[], familiesAfter: Exposure[]): Judgement {
  const calm = withoutBurst(familiesBefore);
  const [before, baseline, after] = [periodOf(familiesBefore), periodOf(calm), periodOf(familiesAfter)];
  const ratio = rateRatio(calm, familiesAfter) ?? null;
  const conclude = (verdict: Verdict, reason: string) => ({ verdict, reason, before, baseline, after, ratio });
  const since = `${plural(after.recurrences, "recurrence")} in ${plural(after.opportunities, "opportunity")} since`;

  if (after.opportunities === 0) return conclude("no opportunity", "nothing that could break it has come up since");
  const hasBaseline = baseline.familiesWithRecurrence >= MIN_FAMILIES_IN_BASELINE;
  if (ratio && hasBaseline && isClearDrop(ratio) && after.families >= MIN_FAMILIES_AFTER) {
    return conclude("working", `${since}, ${Math.round(100 * (1 - ratio.value))}% below the earlier rate`);
  }
  // Each verdict takes the comparison that is harder on it: this one keeps the burst.
  const plain = rateRatio(familiesBefore, familiesAfter);
  const noDrop = !plain || (plain.value > MAX_RATIO_OF_WORKING && plain.low > RATIO_OF_CLEAR_SUCCESS);
  if (noDrop && after.familiesWithRecurrence >= MIN_FAMILIES_TO_CALL_IGNORED) {
    return conclude("ignored", `${since}, across ${plural(after.familiesWithRecurrence, "family")}`);
  }
  if (after.families < MIN_FAMILIES_AFTER) {
    return conclude("too early", `${since}, but in only ${plural(after.families, "family")}`);
  }
  if (before.recurrences === 0) return conclude("too early", `${since}, and none before to compare with`);
  if (hasBaseline || after.recurrences > 0) return conclude("too early", `${since}: too few to tell from chance`);
  const needed = QUIET_PER_WAIT * before.opportunities;
  return after.opportunities >= needed
    ? conclude("working", `${since}, far more than it took for the trouble to come up`)
    : conclude("too early", `${since}; it came up too briefly before, so it takes ${needed} to tell`);
}

function isClearDrop({ value, high }: { value: number } & Interval): boolean {
  if (value <= MAX_RATIO_OF_LARGE_DROP) return high < 1;
  return value <= MAX_RATIO_OF_WORKING && high < MAX_HIGH_OF_MODEST_DROP;
}
