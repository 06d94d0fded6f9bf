import type { StoredMoment } from "../../history/moments.ts";
import { intake } from "../../lessons/intake.ts";
import { UNKNOWN_PROJECT } from "../../projects/assign-projects.ts";
import { shortId } from "../../text/short-id.ts";
import type { Draft, PlacedDraft } from "../draft.ts";

const MAX_SAMPLES = 5;

/** Counts a draft's families, takes its scope from its evidence, and runs it through intake. */
export function placeDraft(draft: Draft, stored: Map<string, StoredMoment>): PlacedDraft {
  const { kind, signature, score, why, fixes = [], exceptions = [] } = draft;
  const moments = [...new Set(draft.evidence)]
    .flatMap((id) => stored.get(id) ?? [])
    .sort((a, b) => a.at.localeCompare(b.at) || a.id.localeCompare(b.id));
  const projects = [...new Set(moments.map(({ project }) => project))].sort();
  const known = projects.filter((project) => project !== UNKNOWN_PROJECT);
  const scope = known.length > 1 ? null : (known[0] ?? null);
  const admitted = intake({ ...draft.rule, scope }, { mined: true });

  const evidence = moments.map(({ id, file, line, agent, session, family, project, at }) => {
    return { id, file, line, agent, session, family, project, at };
  });
  const samples = moments
    .filter((moment) => moment.kind === "call")
    .slice(-MAX_SAMPLES)
    .map(({ tool, text, paths, error }) => {
      return { tool: tool ?? "", command: tool === "shell" ? (text ?? "") : undefined, paths, error: error ?? "" };
    });
  return {
    candidate: {
      id: `c${shortId(kind, signature).slice(0, 7)}`,
      kind,
      ...(admitted.ok ? admitted.rule : { ...draft.rule, scope }),
      families: new Set(moments.map(({ family }) => family)).size,
      ...{ projects, score, why, signature, evidence, fixes, exceptions },
      faults: admitted.ok ? [] : admitted.reasons,
    },
    samples,
  };
}
