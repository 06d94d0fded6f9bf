import { plural } from "../text/plural.ts";
import { withoutBurst } from "./burst.ts";
import { type Exposure, type Interval, type Period, periodOf, rateRatio } from "./rates.ts";

export type Verdict = "working" | "ignored" | "not delivered" | "no opportunity" | "too early";

export interface Judgement {
  verdict: Verdict;
  /** Why, as a phrase to follow the verdict. */
  reason: string;
  /** It is "ignored" only on the person's word that it was in force: no hook or file is known to have given it. */
  unheard?: true;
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
/** If trouble comes at random, a calm nine times as long as the wait for it happens by luck 1 time in 10. */
const QUIET_PER_WAIT = 9;
/** A rule is not called ignored while it may still have removed four fifths. */
const RATIO_OF_CLEAR_SUCCESS = 0.2;

/** Both lists hold only families with an opportunity, oldest first. */
export function judge(familiesBefore: Exposure[], familiesAfter: Exposure[]): Judgement {
  const calm = withoutBurst(familiesBefore);
  const [before, baseline, after] = [periodOf(familiesBefore), periodOf(calm), periodOf(familiesAfter)];
  const ratio = rateRatio(calm, familiesAfter) ?? null;
  const conclude = (verdict: Verdict, reason: string) => ({ verdict, reason, before, baseline, after, ratio });
  const since = `it came back ${plural(after.recurrences, "time")} in ${plural(after.opportunities, "chance")}`;

  if (after.opportunities === 0) return conclude("no opportunity", "the agent has had no chance to break it yet");
  const hasBaseline = baseline.familiesWithRecurrence >= MIN_FAMILIES_IN_BASELINE;
  if (ratio && hasBaseline && isClearDrop(ratio) && after.families >= MIN_FAMILIES_AFTER) {
    return conclude("working", `${since}, ${Math.round(100 * (1 - ratio.value))}% below the earlier rate`);
  }
  // "Ignored" is judged against the whole time before, burst included, which makes it harder to reach.
  const plain = rateRatio(familiesBefore, familiesAfter);
  const noDrop = !plain || (plain.value > MAX_RATIO_OF_WORKING && plain.low > RATIO_OF_CLEAR_SUCCESS);
  if (noDrop && after.familiesWithRecurrence >= MIN_FAMILIES_TO_CALL_IGNORED) {
    return conclude("ignored", `${since}, across ${plural(after.familiesWithRecurrence, "conversation")}`);
  }
  if (after.families < MIN_FAMILIES_AFTER) {
    return conclude("too early", `${since}, but in only ${plural(after.families, "conversation")}`);
  }
  if (before.recurrences === 0)
    return conclude("too early", `${since}, and never came up before, so there is nothing to compare with`);
  if (hasBaseline || after.recurrences > 0)
    return conclude("too early", `${since}, which is too little to tell a change from luck`);
  const needed = QUIET_PER_WAIT * before.opportunities;
  return after.opportunities >= needed
    ? conclude("working", `${since}, far more chances than it took to go wrong before`)
    : conclude(
        "too early",
        `${since}; it was rare before too, so it takes about ${plural(needed, "chance")} without it to be sure`,
      );
}

function isClearDrop({ value, high }: { value: number } & Interval): boolean {
  if (value <= MAX_RATIO_OF_LARGE_DROP) return high < 1;
  return value <= MAX_RATIO_OF_WORKING && high < MAX_HIGH_OF_MODEST_DROP;
}
