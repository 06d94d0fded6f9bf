import { readPastSessions } from "../backtest/past-sessions.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host, Store } from "../home/home.ts";
import { marksOn } from "../lessons/evidence-marks.ts";
import { writtenRules } from "../lessons/files/written-rules.ts";
import { readDecisions } from "../lessons/journal.ts";
import { type Lesson, mayApply } from "../lessons/lesson.ts";
import type { Effect } from "./effect.ts";
import type { Verdict } from "./verdict.ts";

const MOST_URGENT_FIRST: Verdict[] = ["ignored", "not delivered", "working", "too early", "no opportunity"];

/**
 * The effect of every active lesson, and of the rules in instruction files, ignored ones first. With `only`, of
 * those lessons alone.
 */
export async function measureEffects(
  history: History,
  store: Store,
  host: Host,
  filter: Filter = {},
  only?: Lesson[],
): Promise<Effect[]> {
  const own = readDecisions(store);
  const trustsTeams = own.standing.some(({ action }) => action === "trust");
  const decisions = trustsTeams ? (await import("../team/with-team.ts")).readWithTeams(store, host) : own;
  const sessions = await readPastSessions(history, filter);
  const active = decisions.lessons.filter(({ status }) => status === "active");
  const lessons = only ?? active.filter((lesson) => mayApply(lesson, filter));
  const rules = only ? [] : writtenRules(sessions);
  if (lessons.length + rules.length === 0) return [];

  // Every audit comes here, and the matchers are slow to load.
  const [{ restatementFinder }, { lessonEffects }, { writtenEffects }] = await Promise.all([
    import("./restatements.ts"),
    import("./lesson-effects.ts"),
    import("./written-effects.ts"),
  ]);
  const context = {
    history,
    host,
    filter,
    sessions,
    restatementsOf: await restatementFinder(history, filter),
    marksOn: (rule: { id: string }) => marksOn(decisions, rule),
  };
  const effects: Effect[] = [];
  for (const effect of await lessonEffects(context, store, decisions, lessons)) {
    const check = lessons.find(({ id, type }) => id === effect.id && type === "check");
    effects.push(check ? await (await import("./check-effect.ts")).countedExactly(effect, check, context) : effect);
  }
  // An offer changes the journal, and a team's lesson is not there.
  const shared = new Set(lessons.flatMap(({ id, team }) => (team ? id : [])));
  for (const effect of effects) if (effect.source === "lesson" && shared.has(effect.id)) effect.offer = null;
  effects.push(...(await writtenEffects(context, rules, active)));
  const urgency = ({ verdict }: Effect) => MOST_URGENT_FIRST.indexOf(verdict);
  return effects.sort((one, other) => urgency(one) - urgency(other) || other.after.recurrences - one.after.recurrences);
}
