import type { Located } from "../history/moments.ts";
import type { Basis, CandidateKind, Rule } from "../lessons/lesson.ts";
import type { Cost } from "../signals/failures/failure.ts";
import { UserError } from "../text/user-error.ts";

/** Stands for the part of a command that varies, where it is shown. */
export const ARGUMENT = "<argument>";

/** A request that is worth saving under a name. */
export interface Command {
  name: string;
  /** Its fixed parts. The argument goes between each two of them. */
  template: string[];
  /** The latest few arguments. */
  examples: string[];
}

/** A drafted lesson that waits for a person. */
export interface Candidate extends Rule {
  id: string;
  kind: CandidateKind;
  signature: string;
  score: number;
  why: string[];
  families: number;
  projects: string[];
  /** The one project that all its evidence lies in, or null. */
  scope: string | null;
  /** Oldest first. */
  evidence: Located[];
  fixes: { failed: string; fix: string }[];
  exceptions: string[];
  /** What a mistake's failures have cost in all. */
  cost?: Cost;
  /** A mistake for which no fix was seen or is known. Its solution is "" until a person gives one. */
  needsFix?: true;
  /** For the kind `command`, which is saved for the agent to run and never becomes a lesson. */
  command?: Command;
  /** ISO time at which the person last put it off. */
  putOffAt?: string;
  /** Why intake would refuse it as it stands. Only a tag is queued with any: a person can mend its wording. */
  faults: string[];
}

export function basisOf({ id, kind, summary, signature, evidence }: Candidate): Basis {
  return { candidate: id, kind, summary, signature, moments: evidence.map((moment) => moment.id) };
}

export function findCandidate(candidates: Candidate[], id: string): Candidate {
  const [found, ...others] = candidates.filter((candidate) => id !== "" && candidate.id.startsWith(id));
  if (!found) throw new UserError(`no waiting candidate has the id ${id}.\nList them with: toldyou candidates`);
  if (others.length > 0) throw new UserError(`several candidates have an id that starts with ${id}.\nType more of it.`);
  return found;
}
