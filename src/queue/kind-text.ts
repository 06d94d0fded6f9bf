import type { CandidateKind } from "../lessons/lesson.ts";
import type { Candidate } from "../mining/candidate.ts";

/** The kinds as a person reads them. Flags and JSON have the keys. */
export const KIND_TEXTS: Record<CandidateKind, string> = {
  instruction: "instruction",
  mistake: "mistake",
  stated: "said once",
  command: "command",
  tag: "#lesson tag",
  insight: "agent's note",
  deep: "deep scan",
};

/** The part of the queue that a candidate stands in. The first has no heading. */
export function headingOf(candidate: Pick<Candidate, "kind" | "needsFix"> | undefined): string {
  if (candidate?.kind === "stated") return "Said once, and meant to last";
  if (candidate?.kind === "command") return "Typed again and again: save it as a command";
  return candidate?.needsFix ? "Mistakes that need a fix from you" : "";
}
