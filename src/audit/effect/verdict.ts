import { plural } from "../../text/plural.ts";
import { withoutBurst } from "./burst.ts";
import { type Exposure, type Interval, type Period, periodOf, rateRatio } from "./rates.ts";

export type Verdict = "working" | "ignored" | "no opportunity" | "too early";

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
export const MIN_FAMILIES_TO_CALL_IGNORED = 2;
/** A rule works when at most this share of the old rate is left. */
const MAX_RATIO_OF_WORKING = 0.5;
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
  if (ratio && ratio.high < 1 && ratio.value <= MAX_RATIO_OF_WORKING && after.families >= MIN_FAMILIES_AFTER) {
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
  if (!ratio) return conclude("too early", `${since}, and before it only the burst that led to the rule`);
  return conclude("too early", `${since}: too few to tell from chance`);
}
