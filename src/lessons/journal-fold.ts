import type { DecisionOf, Entry, Forgotten, Relabel } from "./journal-entry.ts";
import type { Basis, Lesson } from "./lesson.ts";
import type { RuleTest } from "./rule-test.ts";
import { areTwins, joinTwins } from "./twins.ts";

/** Where all decisions so far have led. */
export interface Decisions {
  /** Retired ones too, in the order of acceptance. */
  lessons: Lesson[];
  hidden: Basis[];
  /** By prompt id. */
  relabels: Map<string, Relabel>;
  /** The tests that the person set, by the id of the written rule. */
  tests: Map<string, RuleTest>;
  /** What the person said of single pieces of evidence, oldest first. */
  marks: DecisionOf<"evidence">[];
  forgotten: Forgotten[];
  /** The entries that still count, oldest first: no undo, and nothing undone. Each names its lesson by its first id. */
  standing: Entry[];
}

export function foldJournal(entries: Entry[]): Decisions {
  const standing: Entry[] = [];
  const firstIds = new Map<string, string>();
  const lessons = new Map<string, Lesson>();
  const hidden: Basis[] = [];
  const relabels = new Map<string, Relabel>();
  const tests = new Map<string, RuleTest>();
  const forgotten: Forgotten[] = [];
  for (const written of standingEntries(entries)) {
    const twin = twinOf(written, lessons);
    if (twin && "lesson" in written) {
      firstIds.set(written.lesson, twin.id);
      lessons.set(twin.id, { ...twin, otherIds: [...(twin.otherIds ?? []), written.lesson] });
    }
    const entry = underFirstId(written, firstIds);
    standing.push(entry);
    if ("lesson" in entry) {
      const lesson = lessonAfter(entry, lessons.get(entry.lesson));
      if (lesson) lessons.set(lesson.id, lesson);
    } else if (entry.action === "hide") hidden.push(entry.basis);
    else if (entry.action === "relabel") relabels.set(entry.prompt, { verdict: entry.verdict, repeat: entry.repeat });
    else if (entry.action === "test" && entry.test) tests.set(entry.written, entry.test);
    else if (entry.action === "test") tests.delete(entry.written);
    else if (entry.action === "forget") forgotten.push({ target: entry.target, value: entry.value });
  }
  const marks = standing.filter((entry) => entry.action === "evidence");
  return { lessons: [...lessons.values()], marks, hidden, relabels, tests, forgotten, standing };
}

/** Only a merge gives entries an `order`, and only a merge can bring a second acceptance of a lesson past intake. */
function twinOf(entry: Entry, lessons: Map<string, Lesson>): Lesson | undefined {
  if (entry.action !== "accept" || entry.order === undefined || entry.anyway) return undefined;
  const accepted = acceptedLesson(entry, entry.at);
  return [...lessons.values()].find((lesson) => lesson.status === "active" && areTwins(lesson, accepted));
}

function underFirstId(entry: Entry, firstIds: Map<string, string>): Entry {
  if (firstIds.size === 0) return entry;
  if ("lesson" in entry) return { ...entry, lesson: firstIds.get(entry.lesson) ?? entry.lesson };
  return entry.action === "evidence" ? { ...entry, of: firstIds.get(entry.of) ?? entry.of } : entry;
}

/** Read backwards, so that undoing an undo brings its entry back. */
function standingEntries(entries: Entry[]): Entry[] {
  const undone = new Set<string>();
  const standing: Entry[] = [];
  for (const entry of entries.toReversed()) {
    if (undone.has(entry.id) && entry.action !== "forget") continue;
    if (entry.action === "undo") undone.add(entry.entry);
    else standing.push(entry);
  }
  return standing.reverse();
}

export type LessonEntry = Extract<Entry, { lesson: string }>;

/** Undefined for an entry about a lesson whose acceptance was undone or lost. */
export function lessonAfter(entry: LessonEntry, before: Lesson | undefined): Lesson | undefined {
  if (entry.action === "accept") {
    const accepted = acceptedLesson(entry, entry.at);
    return before ? joinTwins(before, accepted) : accepted;
  }
  if (!before) return undefined;
  switch (entry.action) {
    case "edit": {
      const { id, status, version, acceptedAt, keptAt, origin, bases, otherIds } = before;
      const since = entry.since ?? acceptedAt;
      const kept = { keptAt, origin, bases, ...(otherIds && { otherIds }) };
      return { id, ...entry.rule, status, version: version + 1, acceptedAt: since, ...kept };
    }
    case "merge":
      return { ...before, bases: [...before.bases, entry.basis] };
    case "keep":
      return { ...before, keptAt: entry.at };
    case "retire":
      return { ...before, status: "retired" };
    case "restore":
      return { ...before, keptAt: entry.at, status: "active" };
  }
}

export function acceptedLesson(decision: DecisionOf<"accept">, at: string): Lesson {
  const { lesson: id, rule, origin, basis, since } = decision;
  const bases = basis ? [basis] : [];
  return { id, ...rule, status: "active", version: 1, acceptedAt: since ?? at, origin, bases };
}
