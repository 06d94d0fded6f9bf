import type { Triggers } from "../lessons/lesson.ts";
import type { Recurrence } from "./effect.ts";
import type { OpportunityMoment } from "./opportunities.ts";
import { byFamily, type Exposure } from "./rates.ts";
import { type Judgement, judge } from "./verdict.ts";

export interface Comparison {
  opportunity: Triggers;
  judgement: Judgement;
}

/**
 * Compares the recurrences before and after, per the first of the `choices` of opportunity that was there in most
 * of the families where the rule was broken before. Failing that, per the last.
 */
export function compare(
  recurrences: Recurrence[],
  since: string,
  choices: Triggers[],
  opportunitiesOf: (choice: Triggers) => OpportunityMoment[],
): Comparison {
  const sinceMs = Date.parse(since);
  const [earlier = [], later = []] = ["before", "after"].map((side) =>
    recurrences.filter(({ period }) => period === side),
  );
  const [opportunity = {}, ...others] = choices;
  const opportunities = opportunitiesOf(opportunity);
  const before = opportunities.filter(({ atMs }) => atMs < sinceMs);
  if (others.length > 0 && !precedesMostTrouble(before, earlier))
    return compare(recurrences, since, others, opportunitiesOf);
  const after = opportunities.filter(({ atMs }) => atMs >= sinceMs);
  return { opportunity, judgement: judge(exposures(before, earlier), exposures(after, later)) };
}

function precedesMostTrouble(opportunities: OpportunityMoment[], recurrences: Recurrence[]): boolean {
  const ids = new Set(recurrences.map(({ id }) => id));
  const exposed = new Set(
    opportunities.filter(({ prompt }) => !prompt || !ids.has(prompt)).map(({ family }) => family),
  );
  const troubled = [...new Set(recurrences.map(({ family }) => family))];
  return 2 * troubled.filter((family) => exposed.has(family)).length >= troubled.length;
}

/** A recurrence proves an opportunity, whatever the patterns say. */
function exposures(opportunities: OpportunityMoment[], recurrences: Recurrence[]): Exposure[] {
  return byFamily(opportunities, recurrences).map((family) => ({
    ...family,
    opportunities: Math.max(family.opportunities, family.recurrences),
  }));
}
