import type { Entry } from "../lessons/journal.ts";
import { basisOf, type Candidate } from "../mining/candidate.ts";
import { sameLessonIndex } from "./same-lesson.ts";

type Postponement = Extract<Entry, { action: "hide" | "postpone" }>;

/** Parts the candidates that wait from those that were put off and have not happened since. */
export function setAside(candidates: Candidate[], standing: Entry[]): { waiting: Candidate[]; putOff: Candidate[] } {
  const entries = standing.filter((entry): entry is Postponement => entry.action === "postpone");
  if (entries.length === 0) return { waiting: candidates, putOff: [] };
  const latest = new Map(entries.map((entry) => [entry.basis.candidate, entry]));
  const ids = new Set(candidates.map(({ id }) => id));
  const regrouped = sameLessonIndex<Postponement>({ fromEarlierScans: true });
  for (const [id, entry] of latest) if (!ids.has(id)) regrouped.add(entry.basis, entry);

  const waiting: Candidate[] = [];
  const putOff: Candidate[] = [];
  for (const candidate of candidates) {
    const entry = latest.get(candidate.id) ?? regrouped.find(basisOf(candidate));
    // An older occurrence can turn up too, as from a merge. Evidence is in order of time, so only its end tells.
    const last = candidate.evidence.at(-1);
    const isQuiet = !last || entry?.basis.moments.includes(last.id);
    (entry && isQuiet ? putOff : waiting).push(entry ? { ...candidate, putOffAt: entry.at } : candidate);
  }
  return { waiting, putOff };
}
