import { readSites } from "../../backtest/sites.ts";
import { type Filter, isSelected } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import { readConfig } from "../../home/config.ts";
import type { Host, Store } from "../../home/home.ts";
import { readDeliveries } from "../../lessons/deliveries.ts";
import { type Decisions, readDecisions } from "../../lessons/journal.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { lessonHistory } from "../../lessons/versions.ts";
import { readMined } from "../../mining/findings.ts";
import { buildQueue } from "../../mining/queue/queue.ts";
import { groupBy } from "../../text/group-by.ts";
import type { Effect, LessonEffect } from "./effect.ts";
import { knownMoments } from "./known-moments.ts";
import { lessonEffect } from "./lesson-effect.ts";
import { restatementsIn } from "./restatements.ts";
import { writtenRules } from "./rule-files.ts";
import type { Study } from "./study.ts";
import type { Verdict } from "./verdict.ts";
import { writtenEffects } from "./written-effects.ts";

const MOST_URGENT_FIRST: Verdict[] = ["ignored", "working", "too early", "no opportunity"];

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
  const decisions = readDecisions(store);
  const sites = await readSites(history, filter);
  const active = decisions.lessons.filter(({ status }) => status === "active");
  const lessons = only ?? active.filter((lesson) => mayApply(lesson, filter));
  const rules = only ? [] : writtenRules(sites);
  if (lessons.length + rules.length === 0) return [];

  const study = { history, host, filter, sites, restatementsOf: await restatementsIn(history) };
  const effects = [
    ...(await lessonEffects(study, store, decisions, lessons)),
    ...(await writtenEffects(study, rules, active)),
  ];
  const urgency = ({ verdict }: Effect) => MOST_URGENT_FIRST.indexOf(verdict);
  return effects.sort((one, other) => urgency(one) - urgency(other) || other.after.recurrences - one.after.recurrences);
}

function mayApply({ scope, agents }: Lesson, { project, agent }: Filter): boolean {
  return (!project || scope === null || scope === project) && (!agent || agents.length === 0 || agents.includes(agent));
}

async function lessonEffects(study: Study, store: Store, decisions: Decisions, lessons: Lesson[]) {
  const effects: LessonEffect[] = [];
  if (lessons.length === 0) return effects;
  const settings = readConfig(store).lessons;
  const { sightings } = buildQueue(await readMined(study.history), decisions);
  const selected = readDeliveries(store).filter(({ at, agent, projects }) =>
    isSelected({ at, agent, project: projects.find((id) => id === study.filter.project) ?? "" }, study.filter),
  );
  const deliveries = groupBy(selected, ({ lesson }) => lesson);
  for (const lesson of lessons) {
    const { id } = lesson;
    const track = {
      steps: lessonHistory(decisions, id),
      known: knownMoments(lesson, sightings),
      deliveries: deliveries.get(id) ?? [],
    };
    effects.push(await lessonEffect(study, lesson, track, settings));
  }
  return effects;
}
