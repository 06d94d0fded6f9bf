import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { findMoments, type StoredMoment } from "../../history/moments.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import type { DeepReading, MergedNote } from "./notes.ts";

/** Tier 4: the rules of earlier deep scans, checked against the history as it is now, beside what they leave of `offline`. */
export async function withDeepDrafts(history: History, { notes }: DeepReading, offline: Finding): Promise<Finding> {
  const rules = notes.filter(({ kind }) => kind === "rule");
  const stored = new Map(
    (
      await findMoments(
        history,
        rules.flatMap(({ moments }) => moments),
      )
    ).map((one) => [one.id, one]),
  );
  const drafts = rules.flatMap((note) => {
    const moments = note.moments.flatMap((id) => stored.get(id) ?? []);
    return moments.length > 0 ? draftOf(note, moments) : [];
  });
  const dropped: Dropped[] = [];
  return { drafts: [...drafts, ...offline.drafts], dropped: [...offline.dropped, ...dropped] };
}

function draftOf({ summary, problem, solution, signature, model, rank }: MergedNote, moments: StoredMoment[]): Draft {
  const families = countFamilies(moments);
  return {
    kind: "deep",
    rule: ruleOf({ summary, problem: problem || summary, solution: solution || summary, type: "protocol" }),
    signature,
    evidence: moments.map(({ id }) => id),
    score: 0.9 - rank / 100,
    why: [`proposed by ${model}`, `came up ${plural(moments.length, "time")} in ${plural(families, "conversation")}`],
  };
}
