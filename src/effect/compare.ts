import type { Triggers } from "../lessons/lesson.ts";
import { groupBy } from "../text/group-by.ts";
import type { Chance } from "./chances.ts";
import type { Recurrence } from "./effect.ts";
import type { Exposure } from "./rates.ts";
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
  chancesOf: (choice: Triggers) => Chance[],
): Comparison {
  const sinceMs = Date.parse(since);
  const [earlier = [], later = []] = ["before", "after"].map((side) =>
    recurrences.filter(({ period }) => period === side),
  );
  const [opportunity = {}, ...others] = choices;
  const chances = chancesOf(opportunity);
  const before = chances.filter(({ atMs }) => atMs < sinceMs);
  if (others.length > 0 && !foresees(before, earlier)) return compare(recurrences, since, others, chancesOf);
  const after = chances.filter(({ atMs }) => atMs >= sinceMs);
  return { opportunity, judgement: judge(byFamily(before, earlier), byFamily(after, later)) };
}

function foresees(chances: Chance[], recurrences: Recurrence[]): boolean {
  const ids = new Set(recurrences.map(({ id }) => id));
  const exposed = new Set(chances.filter(({ prompt }) => !prompt || !ids.has(prompt)).map(({ family }) => family));
  const troubled = [...new Set(recurrences.map(({ family }) => family))];
  return 2 * troubled.filter((family) => exposed.has(family)).length >= troubled.length;
}

/** Oldest first. A recurrence proves an opportunity, whatever the patterns say. */
function byFamily(chances: Chance[], recurrences: Recurrence[]): Exposure[] {
  const chancesIn = groupBy(chances, ({ family }) => family);
  const recurrencesIn = groupBy(recurrences, ({ family }) => family);
  const families = [...new Set([...chancesIn.keys(), ...recurrencesIn.keys()])].sort().map((family) => {
    const [could = [], did = []] = [chancesIn.get(family), recurrencesIn.get(family)];
    const times = did.length > 0 ? did.map(({ at }) => Date.parse(at)) : could.map(({ atMs }) => atMs);
    const lastMs = times.reduce((one, other) => Math.max(one, other));
    return { lastMs, opportunities: Math.max(could.length, did.length), recurrences: did.length };
  });
  return families.sort((one, other) => one.lastMs - other.lastMs);
}
