import { findMatches, type Match } from "../../backtest/find-matches.ts";
import { reachOf } from "../../backtest/sites.ts";
import { type Filter, isSelected } from "../../history/filter.ts";
import { type Config, readConfig } from "../../home/config.ts";
import type { Store } from "../../home/home.ts";
import { type Delivery, readDeliveries } from "../../lessons/deliveries.ts";
import type { Decisions } from "../../lessons/journal.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { describeOpportunity } from "../../lessons/opportunity-text.ts";
import { lessonHistory, type Step } from "../../lessons/versions.ts";
import { readMined } from "../../mining/findings.ts";
import { buildQueue } from "../../mining/queue/queue.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { groupBy } from "../../text/group-by.ts";
import { compare, recurrencesAmong } from "./compare.ts";
import { isAboutFailure, opportunityChoices } from "./derive-opportunity.ts";
import { directivesIn } from "./directives.ts";
import type { LessonEffect } from "./effect.ts";
import { headline } from "./headline.ts";
import { knownMoments } from "./known-moments.ts";
import { escalation, retirement } from "./offer.ts";
import type { Study } from "./study.ts";

/** What is known of one lesson outside the history. */
interface Track {
  steps: Step[];
  /** The ids of the moments that it was accepted on, or that mining attributes to it. */
  known: string[];
  deliveries: Delivery[];
}

export async function lessonEffects(study: Study, store: Store, decisions: Decisions, lessons: Lesson[]) {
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

async function lessonEffect(
  study: Study,
  lesson: Lesson,
  track: Track,
  settings: Config["lessons"],
): Promise<LessonEffect> {
  const { id, summary, scope, type, acceptedAt: since } = lesson;
  const now = study.host.now();
  const field = { ...study, sites: reachOf(lesson, study.sites).inside, since };
  const matches = await findMatches(study.history, compileMatcher(lesson), field.sites, study.filter);
  const recurrences = await recurrencesAmong(field, [
    ...track.known,
    ...wordingsOf(lesson).flatMap(study.restatementsOf),
    ...repeatedFailures(lesson, matches).map((match) => match.id),
  ]);
  const choices = lesson.opportunity ? [lesson.opportunity] : opportunityChoices(lesson);
  const { opportunity, judgement } = await compare(field, recurrences, choices);

  // A protocol is delivered at every start, which says nothing about whether it is still needed.
  const triggered = track.deliveries.filter(({ on }) => on !== "start");
  const seenMs = [...recurrences, ...triggered].map(({ at }) => Date.parse(at)).concat(matches.map(({ atMs }) => atMs));
  const lastSeen =
    seenMs.length > 0 ? new Date(seenMs.reduce((one, other) => Math.max(one, other))).toISOString() : null;
  const offer =
    (seesAll(study.filter, lesson) ? retirement(lesson, lastSeen, field.sites, settings, now) : undefined) ??
    (judgement.verdict === "ignored" ? escalation(lesson, track.steps, recurrences) : undefined);
  return {
    source: "lesson",
    ...{ id, summary, scope, type, since, lastSeen },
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
  };
}

// A person restates what to do, and the explanations around it would match unrelated prompts.
function wordingsOf(lesson: Lesson): string[] {
  const directives = [lesson.summary, lesson.solution].flatMap(directivesIn);
  return directives.length > 0 || isAboutFailure(lesson) ? directives : [lesson.summary];
}

// A lesson that is unseen in one project or period may be needed in another.
function seesAll({ since, until, project, agent }: Filter, { scope }: Lesson): boolean {
  return !since && !until && !agent && (!project || project === scope);
}

// With both kinds of pattern, both must match: "command not found" alone is not this mistake.
function repeatedFailures(lesson: Lesson, matches: Match[]): Match[] {
  const { errorPatterns, commandPatterns } = lesson.triggers;
  if (!isAboutFailure(lesson)) return [];
  return matches.filter(
    ({ outcome, on }) =>
      outcome === "failed" && (!errorPatterns || on.includes("failure")) && (!commandPatterns || on.includes("call")),
  );
}
