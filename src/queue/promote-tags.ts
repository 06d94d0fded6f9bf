import type { Host, Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { RefusedError, retireLesson } from "../lessons/operations.ts";
import type { Candidate } from "../mining/candidate.ts";
import { promoteCandidate } from "./promote.ts";
import type { Queue } from "./queue.ts";

export interface TagChanges {
  promoted: { lesson: string; candidate: Candidate }[];
  retired: Lesson[];
}

/** For a scan that a person watches: tags that pass intake become hints, and hints whose tag was cancelled retire. */
export function promoteTags(
  store: Store,
  { candidates, withdrawn }: Queue,
  host: Host,
  ownFiles: Set<string>,
): TagChanges {
  const promoted: TagChanges["promoted"] = [];
  for (const candidate of candidates) {
    // A tag from an unknown project would apply everywhere, which nobody has agreed to.
    const isPlaced = candidate.scope !== null || candidate.projects.length > 1;
    if (candidate.kind !== "tag" || candidate.faults.length > 0 || !isPlaced) continue;
    // The history can also hold transcripts that somebody else wrote, from an earlier --path.
    if (!candidate.evidence.every(({ file }) => ownFiles.has(file))) continue;
    try {
      promoted.push({ lesson: promoteCandidate(store, candidate, host), candidate });
    } catch (error) {
      // It repeats a tag that was promoted a moment ago.
      if (!(error instanceof RefusedError)) throw error;
    }
  }

  // A hint that the person has edited, kept or added to is theirs now.
  const isCancelled = ({ status, version, keptAt, bases: [basis, ...merged] }: Lesson) =>
    status === "active" &&
    version === 1 &&
    !keptAt &&
    merged.length === 0 &&
    basis?.kind === "tag" &&
    withdrawn.has(basis.signature);
  const retired = readDecisions(store).lessons.filter(isCancelled);
  for (const { id } of retired) retireLesson(store, id, host);
  return { promoted, retired };
}
