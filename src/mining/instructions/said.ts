import type { Verdict } from "../../history/moments.ts";
import type { Clause } from "./clauses.ts";

/** A prompt or a message, and where it stands. */
export interface Occurrence {
  id: string;
  session: string;
  family: string;
  project: string;
  position: number;
  text: string;
}

/** A prompt, with what this tier needs to know about it. */
export interface Said extends Occurrence {
  /** When it was typed, in days since 1970. */
  day: number;
  verdict: Verdict;
  /** Whether the agent had said or done anything in the session by then. */
  afterWork: boolean;
  /** The end of the agent's last message before it, in lower case. */
  lastReply: string;
}

export type SaidClause = Clause<Said>;

export const byAge = (a: Said, b: Said): number =>
  a.day - b.day || a.position - b.position || (a.id < b.id ? -1 : Number(a.id > b.id));

export const oldestFirst = (prompts: Iterable<Said>): Said[] => [...new Set(prompts)].sort(byAge);

export const promptsOf = (clauses: SaidClause[]): Said[] => oldestFirst(clauses.map(({ prompt }) => prompt));

export function spansFamilies(clauses: SaidClause[]): boolean {
  return clauses.some(({ prompt }) => prompt.family !== clauses[0]?.prompt.family);
}
