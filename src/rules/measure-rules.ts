import { memoize, uniq } from "es-toolkit";
import { checkFormOf } from "../backtest/checks/check-form.ts";
import type { PastSession } from "../backtest/past-sessions.ts";
import { tokensIn } from "../deep/backends/backend.ts";
import { countFamilies } from "../history/families/count-families.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host, Store } from "../home/home.ts";
import { marksOn } from "../lessons/evidence-marks.ts";
import type { InstructionFile } from "../lessons/files/instruction-files.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import { readDecisions } from "../lessons/journal.ts";
import { normalFolder } from "../projects/folder-name.ts";
import { ruleDater } from "./dates.ts";
import { draftLesson } from "./draft-lesson.ts";
import { goneFinder } from "./gone.ts";
import { countCalls, judge, MAX_QUOTED_CHARS, modelOf, withMarkedCalls } from "./judge.ts";
import { reasonToDrop, relateAll, unreadFinder } from "./notes.ts";
import { findRestatements, type PromptRow } from "./restatements.ts";
import type { AuditedRule, RuleMoment } from "./rule-audit.ts";
import { testChooser } from "./tests/choose-test.ts";
import { deriveTest } from "./tests/derive-test.ts";
import { runTests } from "./tests/run-tests.ts";

export interface Setting {
  history: History;
  store: Store;
  host: Host;
  sessions: PastSession[];
  filter: Filter;
  allTime?: boolean;
  /** The person named the files, so one from a place where no session ran is held against them all. */
  named?: boolean;
}

/** Runs each rule's test over the sessions in which the rule applied. */
export async function measureRules(written: WrittenRule[], setting: Setting): Promise<AuditedRule[]> {
  const { history, store, host, filter, allTime } = setting;
  const decisions = readDecisions(store);
  const chooseTest = testChooser(store, decisions);
  const reachOf = memoize((source: InstructionFile) => sessionsOf(source, setting));
  const rules = written.map((rule) => {
    const derived = deriveTest(rule);
    return { ...rule, derived, test: chooseTest(rule, derived), ...reachOf(rule.source) };
  });
  const reached = uniq(
    uniq(written.map(({ source }) => source)).flatMap((source) => [...reachOf(source).sessions.values()]),
  );
  // The prompts come first, so that they are indexed while the database looks for the calls.
  const [restated, hits, lastSeen, ends, dater] = await Promise.all([
    findRestatements(history, rules, filter),
    runTests(
      history,
      rules.flatMap(({ test }) => test ?? []),
      reached,
      filter,
    ),
    subjectFinder(
      history,
      rules.flatMap(({ derived }) => derived.subjects),
      filter,
    ),
    history.query<{ id: string; endedMs: number }>("rules/last-moments"),
    ruleDater(history, store, host),
  ]);
  const endOf = new Map(ends.map(({ id, endedMs }) => [id, endedMs]));

  const measured = rules.map((rule) => {
    const { sessions, source, derived } = rule;
    const restatements = (restated.get(rule.id) ?? [])
      .filter(({ session }) => sessions.has(session))
      .map((row) => restatementOf(row, sessions));
    const dated = dater.date(
      rule,
      restatements.map(({ family, at }) => ({ family, at: Date.parse(at) })),
    );
    const sinceMs = allTime ? 0 : dated.since;
    const found = rule.test && hits.get(rule.test);
    const isMisread = rule.test?.by === "wording" && derived.guessed && found?.forbids.length === 0;
    const marks = marksOn(decisions, rule);
    const facts = {
      restatements: restatements.filter(({ id }) => marks.get(id) !== false),
      ...{ sessions, sinceMs, test: isMisread ? undefined : rule.test, hits: found },
      folder: source.folder,
      personal: source.projects.length === 0,
      onDemand: !source.always && !source.folder,
      families: countFamilies([...sessions.values()].filter(({ id }) => (endOf.get(id) ?? 0) >= sinceMs)),
      cameUp:
        derived.subjects.length > 0 ? derived.subjects.some((word) => lastSeen(word, sessions) >= sinceMs) : undefined,
    };
    return { rule, dated, facts, counted: withMarkedCalls(countCalls(facts), marks) };
  });
  dater.save();

  const related = relateAll(
    rules,
    decisions.lessons.filter(({ status }) => status === "active"),
  );
  const [goneIn, unreadBy] = [goneFinder(), unreadFinder(host)];
  return measured.map(({ rule, dated, facts, counted }): AuditedRule => {
    const { id, file, line, lastLine, text, scope, source } = rule;
    const finding = {
      ...judge(facts, counted),
      since: new Date(dated.since).toISOString(),
      datedBy: dated.datedBy,
    };
    const gone = goneIn(rule, rule.derived.reading.names);
    const { contradicts = [], repeats = [] } = related.get(id) ?? {};
    return {
      ...{ id, file, line, lastLine, text, kind: source.kind, scope, ...finding },
      tokens: source.always ? tokensIn(text) : 0,
      test: facts.test ?? null,
      ...{ contradicts, repeats, gone, unread: unreadBy(rule, rule.working) },
      notCounted: rule.notCounted,
      drop: reasonToDrop(rule, finding, gone, related.get(id)),
      checkable: checkFormOf(text) !== undefined,
      draft: draftLesson(rule, facts.test),
    };
  });
}

/** The sessions that were given a file. If no agent that works there reads it, all of them: it was meant for them. */
function sessionsOf({ projects, homes, readBy }: InstructionFile, { sessions: all, named }: Setting) {
  const own = all.filter(({ project, transcript }) =>
    homes.length > 0
      ? homes.some((home) => normalFolder(transcript).startsWith(`${home}/`))
      : projects.length === 0 || projects.includes(project),
  );
  const there = named && own.length === 0 ? all : own;
  const working = uniq(there.map(({ agent }) => agent));
  const readers = there.filter(({ agent }) => readBy.includes(agent));
  return {
    sessions: new Map((readers.length > 0 ? readers : there).map((session) => [session.id, session])),
    working,
    notCounted: readers.length > 0 ? working.filter((agent) => !readBy.includes(agent)) : [],
  };
}

function restatementOf(row: PromptRow, sessions: Map<string, PastSession>): RuleMoment {
  const { id, file, line, at, family, text } = row;
  return {
    id,
    file,
    line,
    at,
    family,
    kind: "restatement",
    model: modelOf(row, sessions),
    text: text.slice(0, MAX_QUOTED_CHARS),
  };
}

/** The result tells when some sessions last had one of these words, or gives -1. */
async function subjectFinder(history: History, words: string[], filter: Filter) {
  // An ending is allowed, so that "migrations" shows that a rule on `migrate` may have come up.
  const startOf = (word: string) => word.slice(0, Math.max(5, word.length - 2));
  const starts = uniq(words.map(startOf)).sort((one, other) => other.length - one.length);
  const pattern = `\\b(?:${starts.join("|")})`;
  const rows =
    starts.length > 0
      ? await history.query<{ word: string; sessions: string }>("rules/subjects", { pattern, filter })
      : [];
  const seenIn = memoize((word: string) =>
    rows
      .filter((row) => row.word.startsWith(startOf(word)))
      .flatMap((row): [string, string][] => JSON.parse(row.sessions)),
  );
  return (word: string, sessions: Map<string, PastSession>) =>
    seenIn(word).reduce((last, [session, atMs]) => (sessions.has(session) ? Math.max(last, Number(atMs)) : last), -1);
}
