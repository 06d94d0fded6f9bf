import { readFileSync } from "node:fs";
import { meanBy, uniqBy } from "es-toolkit";
import { countFamilies } from "../../src/history/families/count-families.ts";
import { readSessions } from "../../src/history/session-moments.ts";
import type { Draft } from "../../src/mining/draft.ts";
import { groupFailures } from "../../src/mining/mistakes/group.ts";
import { groupFeatures, MIN_AVOIDABLE } from "../../src/mining/mistakes/judge.ts";
import { draftMistake, findMistakes } from "../../src/mining/mistakes/mine-mistakes.ts";
import { pairFeatures, profileOf } from "../../src/mining/mistakes/same-cause.ts";
import { bestFirst } from "../../src/mining/rank.ts";
import type { Vector } from "../../src/model/features.ts";
import { type Linear, loadLinear, probability } from "../../src/model/linear.ts";
import type { SessionMoment } from "../../src/signals/failures/calls.ts";
import { failuresOf, type Judge } from "../../src/signals/failures/failures-of.ts";
import type { PlacedFailure } from "../../src/signals/failures/read-failures.ts";
import type { FailureLabel, LabelledHistory, LessonLabel } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { accuracy, share } from "./measures.ts";

const PENALTY = 1;
const GROUP_PENALTY = 0.5;
const PAIR_PENALTY = 1;
const FOLDS = 10;
/** Precision is over each history's first drafts, and recall over rather more. */
const RANKS = { precision: 5, recall: 20 };

interface Case {
  features: Vector;
  cause: string;
  owner: string | undefined;
}

export interface Observed {
  owner: string;
  lessons: LessonLabel[];
  models?: Record<"same" | "group", Linear>;
  failures: (PlacedFailure & { features: Vector; file: string; label: FailureLabel | undefined })[];
}

export async function train(corpus: LabelledHistory[], { measure }: { measure: boolean }) {
  const histories: Observed[] = [];
  for (const history of corpus) if (history.failures.length > 0) histories.push(await observe(history));
  // The judge of groups learns from what the judge of failures says of owners that it has not seen.
  const judged = judgedByOthers(histories);
  if (measure) {
    const labelled = judged.flatMap(({ failures }) => failures.filter(({ label }) => label));
    const outcomes = labelled.map((one) => ({ claimed: one.avoidable >= 0.5, actual: one.label?.cause === "mistake" }));
    console.table({ "avoidable failures": accuracy(outcomes) });
    const thresholds = [-0.1, -0.05, 0, 0.05, 0.1].map((step) => MIN_AVOIDABLE + step);
    console.table(
      Object.fromEntries(thresholds.map((least) => [`from ${least.toFixed(2)}`, scoreDrafts(judged, least)])),
    );
  }
  const cases = [...histories.flatMap(casesOf), ...writtenCases()];
  const unavoidable = cases.filter(({ cause }) => cause !== "mistake");
  return {
    avoidable: fitCause("mistake", cases),
    outage: fitCause("transient", unavoidable),
    group: fitGroups(judged),
    same: fitPairs([...histories.flatMap(pairsOf), ...writtenPairs()]),
  };
}

const copyOf = ({ indexes, values }: Vector): Vector => ({ indexes: indexes.slice(), values: values.slice() });

/** A judge that keeps what it is shown, and leaves the judging for later. */
function collector(seen: Map<string, Vector>): Judge {
  return (features, id) => {
    seen.set(id, copyOf(features));
    return { avoidable: 0, outage: false };
  };
}

export function observe({ read, owner, lessons, failureAt }: LabelledHistory): Promise<Observed> {
  return read(async (history) => {
    const seen = new Map<string, Vector>();
    const found: PlacedFailure[] = [];
    const sessions = await history.sql<{ id: string; family: string; project: string }>(
      "SELECT id, family, project FROM sessions",
    );
    const placeOf = new Map(sessions.map(({ id, ...place }) => [id, place]));
    for await (const { id, agent, cwd, moments } of readSessions(history)) {
      const { family = "", project = "" } = placeOf.get(id) ?? {};
      const own = failuresOf(
        moments.filter(({ isCopy }) => !isCopy),
        { agent, cwd },
        collector(seen),
      );
      found.push(...own.map((failure) => ({ ...failure, family, project, agent })));
    }
    const rows = await history.sql<{ id: string; file: string; line: number }>(
      "SELECT id, file, line FROM tool_calls WHERE outcome = 'failed'",
    );
    const places = new Map(rows.map((row) => [row.id, row]));
    const failures = found.map((failure) => {
      const place = places.get(failure.id);
      const features = seen.get(failure.id) as Vector;
      return { ...failure, features, file: place?.file ?? "", label: place && failureAt(place) };
    });
    return { owner, failures, lessons: lessons.filter(({ kind }) => kind === "mistake") };
  });
}

const casesOf = ({ owner, failures }: Observed): Case[] =>
  failures.flatMap(({ features, label }) => (label ? { features, cause: label.cause, owner } : []));

/** The paragraphs of a file of model-written failures, which supply the stacks and languages that a corpus lacks. */
function readWritten(name: string) {
  const text = readFileSync(new URL(`examples/${name}.txt`, import.meta.url), "utf8");
  return text.split(/\r?\n\r?\n/).map((paragraph) =>
    paragraph
      .split(/\r?\n/)
      .filter((line) => line && !line.startsWith("#"))
      .map(writtenFailure),
  );
}

function writtenFailure(line: string) {
  const [cause = "", ending = "", text, error = "", ...next] = line.replaceAll("⏎", "\n").split(" ¦ ");
  const [exit, agent = "claude-code"] = ending.split(" ");
  const call = { id: "", kind: "call", time: 0, tool: "shell" };
  const moments: SessionMoment[] = [
    { ...call, id: "failed", text, outcome: "failed", exitCode: Number(exit), error },
    ...next.map((one) => ({ ...call, ...laterCall(one), outcome: "ok" as const, error: "" })),
  ];
  const seen = new Map<string, Vector>();
  const [found] = failuresOf(moments, { agent }, collector(seen));
  const failure = { ...found, family: line, project: "", agent } as PlacedFailure;
  return { features: seen.get("failed") as Vector, cause, owner: undefined, failure };
}

const writtenCases = (): Case[] => ["commands", "same-cause"].flatMap(readWritten).flat();

function laterCall(written: string) {
  if (written === "EDIT") return { tool: "edit" };
  return written.startsWith("UNSANDBOXED ") ? { text: written.slice(12), via: "escalated" } : { text: written };
}

function fitCause(wanted: string, cases: Case[]) {
  const examples = cases.map(({ features, cause, owner }) => ({ features, owner, target: Number(cause === wanted) }));
  return fitLogistic(examples, { penalty: PENALTY, iterations: 80 });
}

/** A group that recurs is an example, whose target is the share of its failures that are labelled as mistakes. */
function fitGroups(judged: Observed[]) {
  const examples = judged.flatMap(({ owner, failures }) => {
    const causes = new Map(failures.map(({ id, label }) => [id, label?.cause]));
    return groupFailures(failures).flatMap((group) => {
      const labelled = group.failures.filter(({ id }) => causes.get(id));
      if (countFamilies(labelled) < 2) return [];
      const target = meanBy(labelled, ({ id }) => Number(causes.get(id) === "mistake"));
      return { features: copyOf(groupFeatures(labelled)), target, owner };
    });
  });
  return fitLogistic(examples, { penalty: GROUP_PENALTY });
}

const pairsIn = <Item>(items: Item[]) => items.flatMap((a, at) => items.slice(0, at).map((b) => [a, b] as const));

/** Every two of a history's mistakes with different errors, from different conversations. */
function pairsOf({ owner, failures, lessons }: Observed): Example[] {
  const mistakes = failures.filter(({ label, line }) => line && label?.cause === "mistake");
  const distinct = uniqBy(mistakes, ({ command, message, family }) => `${family} ${command.head} ${message}`);
  const compared = distinct.map((failure) => ({
    ...{ family: failure.family, profile: profileOf(failure) },
    lesson: lessons.find(({ members }) => members.includes(failure.label?.id ?? "")),
  }));
  const sizeOf = (lesson?: LessonLabel) => compared.filter((one) => one.lesson === lesson).length;
  return pairsIn(compared).flatMap(([a, b]) => {
    if (a.family === b.family) return [];
    const isSame = a.lesson !== undefined && a.lesson === b.lesson;
    // A lesson's pairs grow as the square of its members, and most lessons are small.
    const weight = isSame ? 2 / sizeOf(a.lesson) : 0.5;
    return { features: copyOf(pairFeatures(a.profile, b.profile)), target: Number(isSame), owner, weight };
  });
}

function writtenPairs(): Example[] {
  const compared = readWritten("same-cause").flatMap((paragraph) =>
    paragraph.map(({ failure }) => ({ paragraph, profile: profileOf(failure) })),
  );
  return pairsIn(compared).map(([a, b]) => ({
    features: copyOf(pairFeatures(a.profile, b.profile)),
    target: Number(a.paragraph === b.paragraph),
    owner: undefined,
    weight: a.paragraph === b.paragraph ? 1 : 0.5,
  }));
}

const fitPairs = (pairs: Example[]) => fitLogistic(pairs, { penalty: PAIR_PENALTY });

/** Each history's failures, judged by models that have seen nothing of its owner. */
export function judgedByOthers(histories: Observed[], written = writtenCases()): Observed[] {
  const judged = foldsByOwner(histories, FOLDS).flatMap(({ seen, unseen }) => {
    const model = loadLinear(fitCause("mistake", [...seen.flatMap(casesOf), ...written]));
    return unseen.map((history) => ({
      ...history,
      failures: history.failures.map((failure) => ({ ...failure, avoidable: probability(model, failure.features) })),
    }));
  });
  const pairs = [...histories.flatMap(pairsOf), ...writtenPairs()];
  return foldsByOwner(judged, FOLDS).flatMap(({ seen, unseen }) => {
    const same = loadLinear(fitPairs(pairs.filter((pair) => unseen.every(({ owner }) => owner !== pair.owner))));
    const models = { group: loadLinear(fitGroups(seen)), same };
    return unseen.map((history) => ({ ...history, models }));
  });
}

/**
 * A history's drafts in order, each with the lesson that it finds: one that is not yet found, and holds half of its
 * labelled evidence, from two files. A draft whose evidence mostly has no label is left out.
 */
export function matchedDrafts({ failures, lessons, models }: Observed, least: number) {
  const byId = new Map(failures.map((failure) => [failure.id, failure]));
  const open = new Set(lessons);
  const drafts = findMistakes(failures, least, models).mistakes.flatMap((group) => draftMistake(group).drafts);
  const needsFix = ({ rule }: Draft) => Number(rule.solution === "");
  return drafts
    .sort((a, b) => needsFix(a) - needsFix(b) || bestFirst(a, b))
    .flatMap((draft) => {
      const evidence = draft.evidence.flatMap((id) => byId.get(id) ?? []);
      const labelled = evidence.filter(({ label }) => label);
      if (countFamilies(evidence) < 2 || 2 * labelled.length <= evidence.length) return [];
      const lesson = [...open].find(({ members }) => {
        const own = labelled.filter(({ label }) => members.includes(label?.id ?? ""));
        return 2 * own.length >= labelled.length && new Set(own.map(({ file }) => file)).size >= 2;
      });
      if (lesson) open.delete(lesson);
      return { draft, evidence, lesson };
    });
}

export function scoreDrafts(histories: Observed[], least: number) {
  const matched = histories.map((history) => matchedDrafts(history, least));
  const first = (count: number) => matched.flatMap((drafts) => drafts.slice(0, count));
  const right = (count: number) => first(count).filter(({ lesson }) => lesson).length;
  const lessons = histories.flatMap((history) => history.lessons).length;
  return {
    lessons,
    drafts: first(RANKS.precision).length,
    precision: share(right(RANKS.precision), first(RANKS.precision).length),
    recall: share(right(RANKS.recall), lessons),
  };
}
