import type { Host, Store } from "../home/home.ts";
import { ruleOf } from "../lessons/lesson.ts";
import { acceptLesson } from "../lessons/operations.ts";
import { basisOf, type Candidate } from "../mining/candidate.ts";

/** Accepts a candidate as it is drafted, and returns the lesson's id. Throws a RefusedError. */
export function promoteCandidate(store: Store, candidate: Candidate, host: Host): string {
  return acceptLesson(store, ruleOf(candidate), { origin: "mined", basis: basisOf(candidate) }, host).lesson;
}
