import type { Store } from "../home/home.ts";
import { type Decisions, type Entry, record } from "./journal.ts";
import type { DecisionOf } from "./journal-entry.ts";
import type { Lesson } from "./lesson.ts";

export type Mark = Omit<DecisionOf<"evidence">, "action">;

/** By moment id: true if the person confirmed it as evidence, false if they took it out. */
export type Marks = Map<string, boolean>;

export function markEvidence(store: Store, mark: Mark, now: Date): Entry {
  return record(store, { action: "evidence", ...mark }, now);
}

/** The latest word on each moment, of the marks that are about one thing. */
export function marksWhere({ marks = [] }: Partial<Pick<Decisions, "marks">>, isAbout: (mark: Mark) => boolean): Marks {
  const latest: Marks = new Map();
  for (const { moment, counts } of marks.filter(isAbout)) {
    if (counts === null) latest.delete(moment);
    else latest.set(moment, counts);
  }
  return latest;
}

/** What was taken out of a candidate stays out of the lesson that it became. */
export function marksOn(
  decisions: Partial<Pick<Decisions, "marks">>,
  { id, bases = [] }: { id: string } & Partial<Pick<Lesson, "bases">>,
): Marks {
  return marksWhere(decisions, ({ of }) => of === id || bases.some(({ candidate }) => candidate === of));
}

/** Moment ids as the person has corrected them. */
export function withMarks(counted: string[], doubtful: string[], marks: Marks) {
  const confirmed = [...marks.keys()].filter((id) => marks.get(id));
  return {
    counted: [...new Set([...counted.filter((id) => !marks.has(id)), ...confirmed])],
    doubtful: doubtful.filter((id) => !marks.has(id)),
  };
}
