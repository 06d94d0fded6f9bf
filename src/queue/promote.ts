import type { Host, Store } from "../home/home.ts";
import { ruleOf } from "../lessons/lesson.ts";
import { acceptLesson } from "../lessons/operations.ts";
import { summaryOf } from "../lessons/reword.ts";
import { basisOf, type Candidate } from "../mining/candidate.ts";

/** Accepts a candidate as it is drafted, or with a person's `fix`, and returns the lesson's id. Throws a RefusedError. */
export function promoteCandidate(store: Store, candidate: Candidate, host: Host, fix?: string): string {
  const rule = ruleOf(fix === undefined ? candidate : { ...candidate, summary: summaryOf(fix), solution: fix });
  const source = { origin: "mined" as const, basis: basisOf(candidate), edited: fix !== undefined };
  return acceptLesson(store, rule, source, host).lesson;
}
