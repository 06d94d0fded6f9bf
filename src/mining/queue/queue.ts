import type { History } from "../../history/history.ts";
import type { Store } from "../../home/home.ts";
import { type Decisions, readDecisions } from "../../lessons/journal.ts";
import { findSimilar } from "../../lessons/similar.ts";
import type { Mined, PlacedDraft } from "../draft.ts";
import { readMined } from "../findings.ts";
import { basisOf, type Candidate } from "./candidate.ts";
import { coveringLessonFinder } from "./covering-lesson.ts";
import { type Fate, type LedgerEntry, settleLedger } from "./ledger.ts";
import { sameLessonIndex } from "./same-lesson.ts";

export interface Queue {
  /** Best first. */
  candidates: Candidate[];
  ledger: LedgerEntry[];
  /** Every moment at which a lesson's matter came up, by lesson id. One moment can be a sighting of several. */
  sightings: Map<string, string[]>;
  /** The signatures of the tags that were cancelled, and not written again. */
  withdrawn: Set<string>;
}

export async function readQueue(history: History, store: Store): Promise<Queue> {
  return buildQueue(await readMined(history), readDecisions(store));
}

/** Applies the person's decisions to what was mined. It needs no database, so a decision takes effect at once. */
export function buildQueue(mined: Mined, { lessons, hidden }: Pick<Decisions, "lessons" | "hidden">): Queue {
  const decided = sameLessonIndex<Fate>({ fromEarlierScans: true });
  for (const basis of hidden) decided.add(basis, { fate: "dropped", reason: "hidden before" });
  for (const { id, summary, bases } of lessons) {
    const own = { kind: "instruction" as const, summary, signature: "", moments: [] };
    for (const basis of [own, ...bases]) decided.add(basis, { fate: "sighting", lesson: id });
  }
  const coveringLesson = coveringLessonFinder(lessons);
  const queued = sameLessonIndex<Candidate>();
  const candidates: Candidate[] = [];
  const entries: LedgerEntry[] = [];
  const sightings = new Map<string, string[]>();

  function fateOf(draft: PlacedDraft): Fate {
    const { candidate } = draft;
    const basis = basisOf(candidate);
    const before = decided.find(basis);
    if (before) return before;
    const lesson = coveringLesson(draft) ?? findSimilar(candidate, lessons);
    if (lesson) return { fate: "sighting", lesson: lesson.id };
    if (candidate.kind !== "tag" && candidate.families < 2) return { fate: "dropped", reason: "one family so far" };
    if (candidate.kind !== "tag" && candidate.faults.length > 0)
      return { fate: "dropped", reason: "refused by intake" };
    const twin = queued.find(basis);
    if (!twin) {
      queued.add(basis, candidate);
      candidates.push(candidate);
    }
    return { fate: "candidate", candidate: (twin ?? candidate).id };
  }

  for (const draft of mined.drafts) {
    const fate = fateOf(draft);
    const moments = draft.candidate.evidence.map(({ id }) => id);
    for (const moment of moments) entries.push({ moment, ...fate });
    if (fate.fate === "sighting")
      sightings.set(fate.lesson, [...new Set([...(sightings.get(fate.lesson) ?? []), ...moments])]);
  }
  const dropped = mined.dropped.map(({ moment, reason }): LedgerEntry => ({ moment, fate: "dropped", reason }));
  const withdrawn = new Set(
    mined.dropped.flatMap(({ reason, signature }) => (reason === "withdrawn" && signature) || []),
  );
  for (const { candidate } of mined.drafts) withdrawn.delete(candidate.signature);
  return { candidates, ledger: settleLedger(entries.concat(dropped)), sightings, withdrawn };
}
