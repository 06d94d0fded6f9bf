import { findMatches, type Match } from "../backtest/find-matches.ts";
import { type PastSession, reachOf } from "../backtest/past-sessions.ts";
import { type Filter, isSelected } from "../history/filter.ts";
import { type Config, readConfig } from "../home/config.ts";
import type { Store } from "../home/home.ts";
import { type Delivery, readDeliveries } from "../lessons/deliveries.ts";
import type { Decisions } from "../lessons/journal.ts";
import type { Lesson, Triggers } from "../lessons/lesson.ts";
import { describeOpportunity } from "../lessons/opportunity-text.ts";
import { scopeNames } from "../lessons/scope.ts";
import { lessonHistory, type Step } from "../lessons/versions.ts";
import { readMined } from "../mining/findings.ts";
import { compileMatcher } from "../policy/compile-matcher.ts";
import { buildQueue } from "../queue/queue.ts";
import { groupBy } from "../text/group-by.ts";
import { type Comparison, compare } from "./compare.ts";
import type { EffectContext } from "./context.ts";
import { opportunityChoices } from "./derive-opportunity.ts";
import type { LessonEffect, Recurrence } from "./effect.ts";
import { unlessNeverGiven } from "./given.ts";
import { headline } from "./headline.ts";
import { knownMoments } from "./known-moments.ts";
import { oneSidedEvidenceFinder } from "./model-evidence.ts";
import { escalation, retirement, widening } from "./offer.ts";
import { opportunityFinder } from "./opportunities.ts";
import { lessonMoments, recurrenceFinder } from "./recurrences.ts";

/** All that is known of one lesson. */
interface LessonFacts {
  lesson: Lesson;
  steps: Step[];
  deliveries: Delivery[];
  /** The sessions in which it applies, and its triggers' matches there. */
  sessions: PastSession[];
  matches: Match[];
  /** The sessions that only its scope keeps it from. */
  outside: PastSession[];
  choices: Triggers[];
  moments: ReturnType<typeof lessonMoments>;
}

export async function lessonEffects(context: EffectContext, store: Store, decisions: Decisions, lessons: Lesson[]) {
  if (lessons.length === 0) return [];
  const settings = readConfig(store).lessons;
  const mined = await readMined(context.history);
  const { sightings } = buildQueue(mined, decisions);
  const oneSidedEvidence = await oneSidedEvidenceFinder(context.history, mined);
  const everGiven = readDeliveries(store);
  const corrected = unlessNeverGiven(context.host, everGiven);
  const selected = selectedDeliveries(everGiven, context);
  const deliveries = groupBy(selected, ({ lesson }) => lesson);
  const matched = await findMatches(context.history, lessons.map(compileMatcher), context.sessions, context.filter);
  const allFacts = lessons.map((lesson, index): LessonFacts => {
    const sessions = reachOf(lesson, context.sessions).inside;
    const inside = new Set(sessions);
    const matches = (matched[index] ?? []).filter(({ session }) => inside.has(session));
    const unscoped = lesson.scopes.length === 0 ? [] : reachOf({ ...lesson, scopes: [] }, context.sessions).inside;
    const marks = context.marksOn(lesson);
    const evidence = {
      known: knownMoments(lesson, sightings, marks),
      oneSided: oneSidedEvidence(lesson, sessions),
      marks,
    };
    return {
      ...{ lesson, sessions, matches },
      outside: unscoped.filter((session) => !inside.has(session)),
      steps: lessonHistory(decisions, lesson.id),
      deliveries: deliveries.get(lesson.id) ?? [],
      choices: lesson.opportunity ? [lesson.opportunity] : opportunityChoices(lesson),
      moments: lessonMoments(lesson, evidence, matches, context.restatementsOf),
    };
  });
  const findRecurrences = await recurrenceFinder(
    context,
    allFacts.flatMap(({ moments }) => [...moments.counted, ...moments.doubtful]),
  );
  const findOpportunities = await opportunityFinder(
    context,
    allFacts.flatMap(({ choices }) => choices),
  );
  return allFacts.map((facts) => {
    const recurrences = findRecurrences(facts.moments.counted, facts.sessions, facts.lesson.acceptedAt);
    const comparison = compare(recurrences, facts.lesson.acceptedAt, facts.choices, (choice) =>
      findOpportunities(choice, facts.sessions),
    );
    comparison.judgement = corrected(comparison.judgement, facts.steps, facts.sessions);
    const { lesson, outside } = facts;
    const elsewhere = findRecurrences(
      knownMoments(lesson, sightings, context.marksOn(lesson)),
      outside,
      lesson.acceptedAt,
    );
    const doubtful = findRecurrences(facts.moments.doubtful, facts.sessions, lesson.acceptedAt);
    return lessonEffect(context, facts, { recurrences, doubtful, elsewhere }, comparison, settings);
  });
}

/** A hook is not told the model, so a delivery counts for every model that replied in its session. */
function selectedDeliveries(deliveries: Delivery[], { filter, sessions }: EffectContext): Delivery[] {
  const ofModel = new Set(sessions.map(({ id }) => id));
  return deliveries.filter(
    ({ at, agent, projects, session }) =>
      isSelected({ at, agent, project: projects.find((id) => id === filter.project) ?? "" }, filter) &&
      (filter.model === undefined || ofModel.has(session)),
  );
}

function lessonEffect(
  context: EffectContext,
  facts: LessonFacts,
  { recurrences, doubtful, elsewhere }: Record<"recurrences" | "doubtful" | "elsewhere", Recurrence[]>,
  { opportunity, judgement }: Comparison,
  settings: Config["lessons"],
): LessonEffect {
  const { lesson, sessions, matches } = facts;
  const { id, summary, type, acceptedAt: since } = lesson;
  const now = context.host.now();
  // A protocol is delivered at every start, which says nothing about whether it is still needed.
  const triggered = facts.deliveries.filter(({ on }) => on !== "start");
  const seenMs = [...recurrences, ...triggered].map(({ at }) => Date.parse(at)).concat(matches.map(({ atMs }) => atMs));
  const lastSeen =
    seenMs.length > 0 ? new Date(seenMs.reduce((one, other) => Math.max(one, other))).toISOString() : null;
  const wider = widening(lesson, elsewhere);
  const offer =
    (!wider && seesAll(context.filter, lesson) ? retirement(lesson, lastSeen, sessions, settings, now) : undefined) ??
    (judgement.verdict === "ignored" ? escalation(lesson, facts.steps, recurrences) : undefined) ??
    wider;
  return {
    source: "lesson",
    ...{ id, summary, scope: scopeNames(lesson), type, since, lastSeen },
    headline: headline("Accepted on", since, recurrences, now),
    ...judgement,
    deliveries: facts.deliveries.length,
    offer: (lesson.status === "active" && offer) || null,
    opportunity: {
      triggers: opportunity,
      description: describeOpportunity(opportunity),
      edited: Boolean(lesson.opportunity),
    },
    recurrences,
    doubtful,
    awaitingDeepScan: doubtful.filter(({ id }) => facts.moments.oneSided.includes(id)).length,
  };
}

// A lesson that is unseen in one project or period may be needed in another.
function seesAll({ since, until, project, agent }: Filter, lesson: Lesson): boolean {
  return !since && !until && !agent && (!project || project === scopeNames(lesson));
}
