import { maxBy, pick, uniq } from "es-toolkit";
import { intake } from "../../lessons/intake.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { ruleMatcher } from "../../lessons/repeats.ts";
import type { Draft } from "../draft.ts";
import type { MergedNote } from "./notes.ts";

/** A model's rule, with the moments of the history that it cites. */
export interface Proposal {
  note: MergedNote;
  about: "instruction" | "mistake";
  evidence: string[];
}

/**
 * Gives each offline draft to the model's rule for the same lesson, if there is one. That rule takes over its evidence.
 * A rule from one conversation takes only a draft that it says the same as, since it is no candidate by itself.
 */
export function takeOver(proposed: Proposal[], offline: Draft[], familiesIn: (ids: string[]) => number) {
  const heirs = proposed.map((proposal) => ({ ...proposal, cited: new Set(proposal.evidence) }));
  const left = offline.filter((draft) => {
    const about = draft.kind === "stated" ? "instruction" : draft.kind;
    const rivals = heirs.flatMap((heir) => {
      const shared = heir.about === about ? draft.evidence.filter((id) => heir.cited.has(id)).length : 0;
      if (shared === 0) return [];
      const { same } = ruleMatcher().compare(heir.note.summary, draft.rule.summary);
      const isCandidate = familiesIn([...heir.cited]) > 1;
      if (!isCandidate) return same === "sure" && draft.kind !== "stated" ? { heir, shared } : [];
      return shared * 2 >= draft.evidence.length || same === "sure" ? { heir, shared } : [];
    });
    const heir = maxBy(rivals, ({ shared }) => shared)?.heir;
    if (!heir) return true;
    // Wording that intake refuses must not cost the lesson. A mistake's draft stays, and an instruction's lends its words.
    if (!isAdmitted(heir.note)) {
      if (about === "mistake") return true;
      heir.note = { ...heir.note, ...pick(draft.rule, ["summary", "problem", "solution"]) };
    }
    heir.evidence = uniq([...heir.evidence, ...draft.evidence]);
    return false;
  });
  return { proposals: heirs.map(({ cited: _, ...proposal }): Proposal => proposal), left };
}

function isAdmitted({ summary, problem, solution }: MergedNote): boolean {
  const rule = ruleOf({ type: "protocol", summary, problem: problem || summary, solution: solution || summary });
  return intake(rule, { mined: true }).ok;
}
