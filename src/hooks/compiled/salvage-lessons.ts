import type { Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { readJournal } from "../../lessons/journal.ts";
import { foldJournal } from "../../lessons/journal-fold.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import type { Scope } from "../../lessons/scope.ts";
import { areProjectsDamaged } from "../../projects/known-projects.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { messageOf } from "../../text/user-error.ts";
import { allLessons, type Index, type IndexedLesson } from "./index-file.ts";

interface Salvaged {
  lessons: IndexedLesson[];
  decided: string[];
  faults: string[];
  trustsTeams?: boolean;
}

/** The active lessons. Damage to the journal never lifts a guard that was in force, and never goes unmentioned. */
export function salvageLessons(store: Store, previous: Index | undefined): Salvaged {
  const before = () => (previous ? allLessons(previous) : []);
  try {
    const { entries, brokenLines } = readJournal(store);
    const { lessons: all, hidden } = foldJournal(entries);
    const active = all.flatMap((lesson) => (lesson.status === "active" ? { id: lesson.id, ...ruleOf(lesson) } : []));
    const lessons = areProjectsDamaged(store) ? withKeysFrom(before(), active) : active;
    const decided = [...hidden, ...all.flatMap(({ bases }) => bases)].map(({ candidate }) => candidate);
    const trustsTeams = entries.some(({ action }) => action === "trust");
    if (brokenLines.length === 0) return { lessons, decided, faults: [], trustsTeams };

    const accepted = new Set(entries.flatMap((entry) => (entry.action === "accept" ? entry.lesson : [])));
    const lost = before().filter(({ id, type }) => type === "guard" && !accepted.has(id));
    const lines = (readText(store.journal) ?? "").split("\n");
    const suspect = brokenLines.filter((line) => lost.length > 0 || lines[line - 1]?.includes('"guard"'));
    const faults = suspect.map(
      (line) => `Line ${line} of ${store.journal} cannot be read, and may have held a guard. Mend or remove that line.`,
    );
    return { lessons: [...lessons, ...lost], decided, faults, trustsTeams };
  } catch (error) {
    const meanwhile = previous ? "the hooks keep the lessons that they had" : "no lesson is in force";
    const faults = [`${oneLine(messageOf(error))} Until then, ${meanwhile}.`];
    return {
      lessons: before(),
      decided: previous?.section("decided") ?? [],
      faults,
      trustsTeams: previous?.trustsTeams,
    };
  }
}

/** Without the list of projects, only the last index knows a project's newer remotes and folders. */
function withKeysFrom(before: IndexedLesson[], lessons: IndexedLesson[]): IndexedLesson[] {
  const known = before.flatMap(({ scopes }) => scopes);
  const followed = (scope: Scope) =>
    known.find(({ name, keys }) => (scope.keys[0] ? keys.includes(scope.keys[0]) : name === scope.name)) ?? scope;
  return lessons.map((lesson) => ({ ...lesson, scopes: lesson.scopes.map(followed) }));
}
