import { countFamilies } from "../history/families/count-families.ts";
import type { Located } from "../history/moments.ts";
import { scopesNamed } from "../lessons/scope.ts";
import { UNKNOWN_PROJECT } from "../projects/assign-projects.ts";
import type { Candidate } from "./candidate.ts";

/** Each moment once, oldest first, and what follows from them: one project's scope, or all projects from two. */
export function weighEvidence(
  moments: Located[],
): Pick<Candidate, "evidence" | "families" | "projects" | "scope" | "scopes"> {
  const evidence = [...new Map(moments.map((moment) => [moment.id, moment])).values()]
    .map(({ id, file, line, agent, session, family, project, at }) => ({
      id,
      file,
      line,
      agent,
      session,
      family,
      project,
      at,
    }))
    .sort((a, b) => a.at.localeCompare(b.at) || a.id.localeCompare(b.id));
  const projects = [...new Set(evidence.map(({ project }) => project))].sort();
  const known = projects.filter((project) => project !== UNKNOWN_PROJECT);
  const scope = known.length > 1 ? null : (known[0] ?? null);
  return { evidence, families: countFamilies(evidence), projects, scope, scopes: scopesNamed(scope) };
}

/** The first of several drafts of one lesson, citing the occurrences of all that are of its kind. */
export function mergeTwins(first: Candidate, twins: Candidate[]): Candidate {
  const alike = twins.filter(({ kind }) => kind === first.kind);
  return alike.length === 0
    ? first
    : { ...first, ...weighEvidence([first, ...alike].flatMap(({ evidence }) => evidence)) };
}
