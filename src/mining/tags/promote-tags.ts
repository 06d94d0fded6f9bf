import type { Host, Store } from "../../home/home.ts";
import { readDecisions } from "../../lessons/journal.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { RefusedError, retireLesson } from "../../lessons/operations.ts";
import type { Candidate } from "../queue/candidate.ts";
import { promoteCandidate } from "../queue/promote.ts";
import type { Queue } from "../queue/queue.ts";

export interface TagChanges {
  promoted: { lesson: string; candidate: Candidate }[];
  retired: Lesson[];
}

/** For a scan that a person watches: tags that pass intake become hints, and hints whose tag was cancelled retire. */
export function promoteTags(store: Store, { candidates, ledger }: Queue, host: Host): TagChanges {
  const promoted: TagChanges["promoted"] = [];
  for (const candidate of candidates) {
    // A tag from an unknown project would apply everywhere, which nobody has agreed to.
    const isPlaced = candidate.scope !== null || candidate.projects.length > 1;
    if (candidate.kind !== "tag" || candidate.faults.length > 0 || !isPlaced) continue;
    try {
      promoted.push({ lesson: promoteCandidate(store, candidate, host), candidate });
    } catch (error) {
      // It repeats a tag that was promoted a moment ago.
      if (!(error instanceof RefusedError)) throw error;
    }
  }

  const withdrawn = new Set(
    ledger.flatMap((entry) => (entry.fate === "dropped" && entry.reason === "withdrawn" ? entry.moment : [])),
  );
  const isCancelled = ({ status, version, keptAt, bases }: Lesson) =>
    status === "active" &&
    version === 1 &&
    !keptAt &&
    bases.length === 1 &&
    bases.every(
      ({ kind, moments }) => kind === "tag" && moments.length > 0 && moments.every((id) => withdrawn.has(id)),
    );
  const retired = readDecisions(store).lessons.filter(isCancelled);
  for (const { id } of retired) retireLesson(store, id, host);
  return { promoted, retired };
}
