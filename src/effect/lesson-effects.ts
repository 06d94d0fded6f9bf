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
import { chanceFinder } from "./chances.ts";
import { type Comparison, compare } from "./compare.ts";
import { opportunityChoices } from "./derive-opportunity.ts";
import type { LessonEffect, Recurrence } from "./effect.ts";
import { unlessNeverGiven } from "./given.ts";
import { headline } from "./headline.ts";
import { knownMoments } from "./known-moments.ts";
import { escalation, retirement, widening } from "./offer.ts";
import { lessonMoments, recurrenceFinder } from "./recurrences.ts";
import type { Study } from "./study.ts";

/** All that is known of one lesson. */
interface Track {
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

export async function lessonEffects(study: Study, store: Store, decisions: Decisions, lessons: Lesson[]) {
  if (lessons.length === 0) return [];
  const settings = readConfig(store).lessons;
  const { sightings } = buildQueue(await readMined(study.history), decisions);
  const everGiven = readDeliveries(store);
  const corrected = unlessNeverGiven(study.host, everGiven);
  const selected = everGiven.filter(({ at, agent, projects }) =>
    isSelected({ at, agent, project: projects.find((id) => id === study.filter.project) ?? "" }, study.filter),
  );
  const deliveries = groupBy(selected, ({ lesson }) => lesson);
  const matched = await findMatches(study.history, lessons.map(compileMatcher), study.sessions, study.filter);
  const tracks = lessons.map((lesson, index): Track => {
    const sessions = reachOf(lesson, study.sessions).inside;
    const inside = new Set(sessions);
    const matches = (matched[index] ?? []).filter(({ session }) => inside.has(session));
    const unscoped = lesson.scopes.length === 0 ? [] : reachOf({ ...lesson, scopes: [] }, study.sessions).inside;
    return {
      ...{ lesson, sessions, matches },
      outside: unscoped.filter((session) => !inside.has(session)),
      steps: lessonHistory(decisions, lesson.id),
      deliveries: deliveries.get(lesson.id) ?? [],
      choices: lesson.opportunity ? [lesson.opportunity] : opportunityChoices(lesson),
      moments: lessonMoments(lesson, knownMoments(lesson, sightings), matches, study.restatementsOf),
    };
  });
  const findRecurrences = await recurrenceFinder(
    study,
    tracks.flatMap(({ moments }) => [...moments.counted, ...moments.doubtful]),
  );
  const findChances = await chanceFinder(
    study,
    tracks.flatMap(({ choices }) => choices),
  );
  return tracks.map((track) => {
    const recurrences = findRecurrences(track.moments.counted, track.sessions, track.lesson.acceptedAt);
    const comparison = compare(recurrences, track.lesson.acceptedAt, track.choices, (choice) =>
      findChances(choice, track.sessions),
    );
    comparison.judgement = corrected(comparison.judgement, track.steps, track.sessions);
    const { lesson, outside } = track;
    const elsewhere = findRecurrences(knownMoments(lesson, sightings), outside, lesson.acceptedAt);
    const doubtful = findRecurrences(track.moments.doubtful, track.sessions, lesson.acceptedAt);
    return lessonEffect(study, track, { recurrences, doubtful, elsewhere }, comparison, settings);
  });
}

function lessonEffect(
  study: Study,
  track: Track,
  { recurrences, doubtful, elsewhere }: Record<"recurrences" | "doubtful" | "elsewhere", Recurrence[]>,
  { opportunity, judgement }: Comparison,
  settings: Config["lessons"],
): LessonEffect {
  const { lesson, sessions, matches } = track;
  const { id, summary, type, acceptedAt: since } = lesson;
  const now = study.host.now();
  // A protocol is delivered at every start, which says nothing about whether it is still needed.
  const triggered = track.deliveries.filter(({ on }) => on !== "start");
  const seenMs = [...recurrences, ...triggered].map(({ at }) => Date.parse(at)).concat(matches.map(({ atMs }) => atMs));
  const lastSeen =
    seenMs.length > 0 ? new Date(seenMs.reduce((one, other) => Math.max(one, other))).toISOString() : null;
  const wider = widening(lesson, elsewhere);
  const offer =
    (!wider && seesAll(study.filter, lesson) ? retirement(lesson, lastSeen, sessions, settings, now) : undefined) ??
    (judgement.verdict === "ignored" ? escalation(lesson, track.steps, recurrences) : undefined) ??
    wider;
  return {
    source: "lesson",
    ...{ id, summary, scope: scopeNames(lesson), type, since, lastSeen },
    headline: headline("In force since", since, recurrences, now),
    ...judgement,
    deliveries: track.deliveries.length,
    offer: (lesson.status === "active" && offer) || null,
    opportunity: {
      triggers: opportunity,
      description: describeOpportunity(opportunity),
      edited: Boolean(lesson.opportunity),
    },
    recurrences,
    doubtful,
  };
}

// A lesson that is unseen in one project or period may be needed in another.
function seesAll({ since, until, project, agent }: Filter, lesson: Lesson): boolean {
  return !since && !until && !agent && (!project || project === scopeNames(lesson));
}
