import type { StoredMoment } from "../history/moments.ts";
import { intake } from "../lessons/intake.ts";
import { shortId } from "../text/short-id.ts";
import type { Draft, PlacedDraft } from "./draft.ts";
import { weighEvidence } from "./evidence.ts";

/** Counts a draft's families, takes its scope from its evidence, and runs it through intake. */
export function placeDraft(draft: Draft, stored: Map<string, StoredMoment>): PlacedDraft {
  const { kind, signature, score, why, fixes = [], exceptions = [] } = draft;
  const { evidence, families, projects, scope, scopes } = weighEvidence(
    draft.evidence.flatMap((id) => stored.get(id) ?? []),
  );
  const needsFix = kind === "mistake" && draft.rule.solution === "";
  // All but the missing solution is checked.
  const solution = needsFix ? draft.rule.problem : draft.rule.solution;
  // A command is no lesson: it runs only when the person calls it.
  const admitted = draft.command
    ? { ok: true as const, rule: draft.rule }
    : intake({ ...draft.rule, solution, scopes }, { mined: true });
  const samples = (draft.parts ?? [draft.evidence]).flatMap((ids) => {
    const latest = stored.get(ids.at(-1) ?? "");
    if (latest?.kind !== "call") return [];
    const { tool, text, paths, error } = latest;
    return { tool: tool ?? "", command: tool === "shell" ? (text ?? "") : undefined, paths, error: error ?? "", ids };
  });
  return {
    candidate: {
      id: `c${shortId(kind, signature).slice(0, 7)}`,
      kind,
      ...(admitted.ok ? admitted.rule : { ...draft.rule, scopes }),
      ...{ families, projects, scope, score, why, signature, evidence, fixes, exceptions },
      ...(draft.cost && { cost: draft.cost }),
      ...(draft.command && { command: draft.command }),
      ...(needsFix && { solution: "", needsFix }),
      faults: admitted.ok ? [] : admitted.reasons,
    },
    samples,
    soleEvidence: draft.soleEvidence,
    same: draft.same,
  };
}
