import type { StoredMoment } from "../history/moments.ts";
import { intake } from "../lessons/intake.ts";
import { shortId } from "../text/short-id.ts";
import type { Draft, PlacedDraft } from "./draft.ts";
import { weighEvidence } from "./evidence.ts";

const MAX_SAMPLES = 5;

/** Counts a draft's families, takes its scope from its evidence, and runs it through intake. */
export function placeDraft(draft: Draft, stored: Map<string, StoredMoment>): PlacedDraft {
  const { kind, signature, score, why, fixes = [], exceptions = [] } = draft;
  const { evidence, families, projects, scope, scopes } = weighEvidence(
    draft.evidence.flatMap((id) => stored.get(id) ?? []),
  );
  const admitted = intake({ ...draft.rule, scopes }, { mined: true });
  const samples = evidence
    .flatMap(({ id }) => stored.get(id) ?? [])
    .filter((moment) => moment.kind === "call")
    .slice(-MAX_SAMPLES)
    .map(({ tool, text, paths, error }) => {
      return { tool: tool ?? "", command: tool === "shell" ? (text ?? "") : undefined, paths, error: error ?? "" };
    });
  return {
    candidate: {
      id: `c${shortId(kind, signature).slice(0, 7)}`,
      kind,
      ...(admitted.ok ? admitted.rule : { ...draft.rule, scopes }),
      ...{ families, projects, scope, score, why, signature, evidence, fixes, exceptions },
      faults: admitted.ok ? [] : admitted.reasons,
    },
    samples,
    soleEvidence: draft.soleEvidence,
  };
}
