import type { Decisions } from "../lessons/journal.ts";
import { findAlike } from "../lessons/repeats.ts";
import { basisOf } from "../mining/candidate.ts";
import type { PlacedDraft } from "../mining/draft.ts";
import { coveringRuleFinder } from "./covering-rule.ts";
import type { Fate } from "./ledger.ts";
import { sameLessonIndex } from "./same-lesson.ts";

/** Finds what the person has already made of a draft, under this wording or another: a lesson, or nothing. */
export function decidedFateFinder({ lessons, hidden }: Pick<Decisions, "lessons" | "hidden">) {
  const decided = sameLessonIndex<Fate>({ fromEarlierScans: true });
  for (const basis of hidden.filter(({ kind }) => kind !== "command"))
    decided.add(basis, { fate: "dropped", reason: "hidden before" });
  for (const { id, summary, bases } of lessons) {
    const own = { kind: "instruction" as const, summary, signature: "", moments: [] };
    for (const basis of [own, ...bases]) decided.add(basis, { fate: "sighting", lesson: id });
  }
  const coveringLesson = coveringRuleFinder(lessons);

  return (draft: PlacedDraft): Fate | undefined => {
    const before = decided.find({
      ...basisOf(draft.candidate),
      soleEvidence: draft.soleEvidence,
      isAboutFailures: draft.samples.length > 0,
    });
    if (before) return before;
    const { same = [] } = draft;
    if (hidden.some(({ candidate }) => same.includes(`hidden:${candidate}`)))
      return { fate: "dropped", reason: "hidden before" };
    const named = lessons.find(({ id }) => same.includes(`lesson:${id}`));
    const lesson = named ?? coveringLesson(draft) ?? findAlike(draft.candidate, lessons);
    return lesson && { fate: "sighting", lesson: lesson.id };
  };
}
