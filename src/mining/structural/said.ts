import type { Verdict } from "../../history/moments.ts";
import type { Clause } from "./clauses.ts";

/** A prompt, with what this tier needs to know about it. */
export interface Said {
  id: string;
  session: string;
  family: string;
  project: string;
  position: number;
  /** Whole days since 1970, in UTC. */
  day: number;
  text: string;
  verdict: Verdict;
}

export type SaidClause = Clause<Said>;

export const promptsOf = (clauses: SaidClause[]): Said[] => [...new Set(clauses.map(({ prompt }) => prompt))];

export const countFamilies = (prompts: Pick<Said, "family">[]): number =>
  new Set(prompts.map(({ family }) => family)).size;

export function spansFamilies(clauses: SaidClause[]): boolean {
  return clauses.some(({ prompt }) => prompt.family !== clauses[0]?.prompt.family);
}
