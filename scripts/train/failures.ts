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
import type { SessionMoment, SessionPlace } from "../../src/signals/failures/calls.ts";
import { KNOWN_CAUSES } from "../../src/signals/failures/diagnose.ts";
import { failuresOf, type Judge } from "../../src/signals/failures/failures-of.ts";
import type { PlacedFailure } from "../../src/signals/failures/read-failures.ts";
import type { FailureLabel, LabelledHistory, LessonLabel } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { accuracy, share } from "./measures.ts";

const PENALTY = 1;
const GROUP_PENALTY = 0.5;
const PAIR_PENALTY = 1;
/** What a failure counts for when it is read again without its known cause. */
const UNEXPLAINED_WEIGHT = 0.5;
/** A failure that is no mistake is compared with others if the first model gives it this probability. */
const MIN_TAKEN = 0.3;
const FOLDS = 10;
/** Precision is over each history's first drafts, and recall over rather more. */
const RANKS = { precision: 5, recall: 20 };

interface Case {
  features: Vector;
  cause: string;
  owner: string | undefined;
  weight?: number;
}

type Seen = PlacedFailure & { features: Vector; file: string; label: FailureLabel | undefined };

interface Observed {
  owner: string;
  lessons: LessonLabel[];
  models?: Record<"same" | "group", Linear>;
  failures: Seen[];
  /** The same failures, read with no cause known but those of paths. */
  unexplained: Seen[];
}

/**
 * The known causes were written while reading the labelled histories, so they explain more there than anywhere else.
 * The models also learn from each failure as it looks without them, or they would lean on the causes alone.
 */
const PATH_CAUSES = KNOWN_CAUSES.filter(([name]) => name === "wrong folder" || name === "missing path");

const withoutCauses = (history: Observed): Observed => ({ ...history, failures: history.unexplained });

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
    console.table({
      ...Object.fromEntries(thresholds.map((least) => [`from ${least.toFixed(2)}`, scoreDrafts(judged, least)])),
      "without known causes": scoreDrafts(judged.map(withoutCauses), MIN_AVOIDABLE),
    });
  }
  const cases = [...histories.flatMap(casesOf), ...writtenCases()];
  const unavoidable = cases.filter(({ cause }) => cause !== "mistake");
  return {
    avoidable: fitCause("mistake", cases),
    outage: fitCause("transient", unavoidable),
    group: fitGroups(judged.flatMap(groupsOf)),
    same: fitPairs([...judged.flatMap(pairsOf), ...writtenPairs()]),
  };
}

const copyOf = ({ indexes, values }: Vector): Vector => ({ indexes: indexes.slice(), values: values.slice() });

/** A session's failures with what the model would be shown of each. The judging is left for later. */
function unjudged(moments: SessionMoment[], session: SessionPlace, known = KNOWN_CAUSES) {
  const shown = new Map<string, Vector>();
  const keep: Judge = (features, id) => {
    shown.set(id, copyOf(features));
    return { avoidable: 0, outage: false };
  };
  return failuresOf(moments, session, keep, known).map((one) => ({ ...one, features: shown.get(one.id) as Vector }));
}

function observe({ read, owner, lessons, failureAt }: LabelledHistory): Promise<Observed> {
  return read(async (history) => {
    const sessions = await history.sql<{ id: string; family: string; project: string }>(
      "SELECT id, family, project FROM sessions",
    );
    const calls = await history.sql<{ id: string; file: string; line: number }>(
      "SELECT id, file, line FROM tool_calls WHERE outcome = 'failed'",
    );
    const placeOf = new Map(sessions.map(({ id, ...place }) => [id, place]));
    const labelOf = new Map(calls.map((call) => [call.id, { file: call.file, label: failureAt(call) }]));
    const [failures, unexplained]: [Seen[], Seen[]] = [[], []];
    for await (const { id, agent, cwd, moments } of readSessions(history)) {
      const own = moments.filter(({ isCopy }) => !isCopy);
      const place = { family: "", project: "", ...placeOf.get(id), agent, file: "", label: undefined };
      const seenWith = (known: typeof KNOWN_CAUSES) =>
        unjudged(own, { agent, cwd }, known).map((failure) => ({ ...failure, ...place, ...labelOf.get(failure.id) }));
      failures.push(...seenWith(KNOWN_CAUSES));
      unexplained.push(...seenWith(PATH_CAUSES));
    }
    return { owner, failures, unexplained, lessons: lessons.filter(({ kind }) => kind === "mistake") };
  });
}

function casesOf({ owner, failures, unexplained }: Observed): Case[] {
  const causes = new Map(failures.map(({ id, cause }) => [id, cause]));
  const again = unexplained.filter(({ id, cause }) => cause !== causes.get(id));
  const cases = (some: Seen[], weight: number) =>
    some.flatMap(({ features, label }) => (label ? { features, cause: label.cause, owner, weight } : []));
  return [...cases(failures, 1), ...cases(again, UNEXPLAINED_WEIGHT)];
}

/** The paragraphs of a file of model-written failures, which supply the stacks and languages that a corpus lacks. */
function readWritten(name: string, known = KNOWN_CAUSES) {
  const text = readFileSync(new URL(`examples/${name}.txt`, import.meta.url), "utf8");
  return text.split(/\r?\n\r?\n/).map((paragraph) =>
    paragraph
      .split(/\r?\n/)
      .filter((line) => line && !line.startsWith("#"))
      .map((line) => writtenFailure(line, known)),
  );
}

function writtenFailure(line: string, known: typeof KNOWN_CAUSES) {
  const [cause = "", ending = "", text, error = "", ...next] = line.replaceAll("⏎", "\n").split(" ¦ ");
  const [exit, agent = "claude-code"] = ending.split(" ");
  const call = { id: "", kind: "call", time: 0, tool: "shell" };
  const moments: SessionMoment[] = [
    { ...call, id: "failed", text, outcome: "failed", exitCode: Number(exit), error },
    ...next.map((one) => ({ ...call, ...laterCall(one), outcome: "ok" as const, error: "" })),
  ];
  const [found] = unjudged(moments, { agent }, known);
  const failure = { ...found, family: line, project: "", agent } as PlacedFailure;
  return { features: found?.features as Vector, cause, owner: undefined, failure };
}

function writtenCases(): Case[] {
  const read = (known: typeof KNOWN_CAUSES) =>
    ["commands", "same-cause"].flatMap((name) => readWritten(name, known).flat());
  const explained = read(KNOWN_CAUSES);
  const again = read(PATH_CAUSES).filter(({ failure }, at) => failure.cause !== explained[at]?.failure.cause);
  return [...explained, ...again.map((one) => ({ ...one, weight: UNEXPLAINED_WEIGHT }))];
}

function laterCall(written: string) {
  if (written === "EDIT") return { tool: "edit" };
  return written.startsWith("UNSANDBOXED ") ? { text: written.slice(12), via: "escalated" } : { text: written };
}

function fitCause(wanted: string, cases: Case[]) {
  const examples = cases.map((one) => ({ ...one, target: Number(one.cause === wanted) }));
  return fitLogistic(examples, { penalty: PENALTY, iterations: 80 });
}

/**
 * A group that recurs is an example, whose target is the share of its failures that are labelled as mistakes. Most are
 * met twice, with the known causes and without, so each counts half.
 */
function groupsOf({ owner, failures: explained, unexplained }: Observed): Example[] {
  return [explained, unexplained].flatMap((failures) => {
    const causes = new Map(failures.map(({ id, label }) => [id, label?.cause]));
    return groupFailures(failures).flatMap((group) => {
      const labelled = group.failures.filter(({ id }) => causes.get(id));
      if (countFamilies(labelled) < 2) return [];
      const target = meanBy(labelled, ({ id }) => Number(causes.get(id) === "mistake"));
      return { features: copyOf(groupFeatures(labelled)), target, owner, weight: 0.5 };
    });
  });
}

const fitGroups = (groups: Example[]) => fitLogistic(groups, { penalty: GROUP_PENALTY });

const pairsIn = <Item>(items: Item[]) => items.flatMap((a, at) => items.slice(0, at).map((b) => [a, b] as const));

const pairsOf = (history: Observed) => [history, withoutCauses(history)].flatMap(pairsAmong);

/** Every two of a history's mistakes, and failures that are taken for one, from different conversations. */
function pairsAmong({ owner, failures, lessons }: Observed): Example[] {
  const mistakes = failures.filter(
    ({ label, line, avoidable }) => line && label && (label.cause === "mistake" || avoidable >= MIN_TAKEN),
  );
  const distinct = uniqBy(mistakes, ({ command, message, family }) => `${family} ${command.head} ${message}`);
  const compared = distinct.map((failure) => ({
    ...{ family: failure.family, profile: profileOf(failure) },
    lesson: lessons.find(({ members }) => members.includes(failure.label?.id ?? "")),
  }));
  const sizeOf = (lesson?: LessonLabel) => compared.filter((one) => one.lesson === lesson).length;
  return pairsIn(compared).flatMap(([a, b]) => {
    if (a.family === b.family) return [];
    // These are grouped before any model sees them, and one of the two may only have been labelled otherwise.
    if (a.profile.signature === b.profile.signature && !(a.lesson && b.lesson)) return [];
    const isSame = a.lesson !== undefined && a.lesson === b.lesson;
    // A lesson's pairs grow as the square of its members, and most lessons are small.
    const weight = isSame ? 2 / sizeOf(a.lesson) : 0.5;
    return { features: copyOf(pairFeatures(a.profile, b.profile)), target: Number(isSame), owner, weight };
  });
}

const writtenPairs = () => [KNOWN_CAUSES, PATH_CAUSES].flatMap(writtenPairsWith);

function writtenPairsWith(known: typeof KNOWN_CAUSES): Example[] {
  const compared = readWritten("same-cause", known).flatMap((paragraph) =>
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
function judgedByOthers(histories: Observed[]): Observed[] {
  const cases = [...histories.flatMap(casesOf), ...writtenCases()];
  const ofOthers = <One extends { owner: string | undefined }>(examples: One[], unseen: Observed[]) =>
    examples.filter((example) => unseen.every(({ owner }) => owner !== example.owner));
  const folds = foldsByOwner(histories, FOLDS).map(({ unseen }) => {
    const avoidable = loadLinear(fitCause("mistake", ofOthers(cases, unseen)));
    const judge = (some: Seen[]) => some.map((one) => ({ ...one, avoidable: probability(avoidable, one.features) }));
    return unseen.map((one) => ({ ...one, failures: judge(one.failures), unexplained: judge(one.unexplained) }));
  });
  const pairs = [...folds.flat().flatMap(pairsOf), ...writtenPairs()];
  const groups = folds.flat().flatMap(groupsOf);
  return folds.flatMap((unseen) => {
    const same = loadLinear(fitPairs(ofOthers(pairs, unseen)));
    const group = loadLinear(fitGroups(ofOthers(groups, unseen)));
    return unseen.map((history) => ({ ...history, models: { same, group } }));
  });
}

/**
 * A history's drafts in order, each with the lesson that it finds: one that is not yet found, and holds half of its
 * labelled evidence, from two files. A draft whose evidence mostly has no label is left out.
 */
function matchedDrafts({ failures, lessons, models }: Observed, least: number) {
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

function scoreDrafts(histories: Observed[], least: number) {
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
