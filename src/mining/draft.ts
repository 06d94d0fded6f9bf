import type { CandidateKind, Rule } from "../lessons/lesson.ts";
import type { Cost } from "../signals/failures/failure.ts";
import type { Candidate, Command } from "./candidate.ts";

/** Pitfalls that recur, as a tier drafts them. The queue counts their families and sets the rule's scope. */
export interface Draft {
  kind: CandidateKind;
  rule: Rule;
  /** What the occurrences have in common. It gives the candidate its id, so it should outlast new evidence. */
  signature: string;
  /** The ids of every occurrence and nothing else: the prompts for an instruction, the failed calls for a mistake. */
  evidence: string[];
  /** From 0 to 1: how likely a person is to accept it. One queue ranks all tiers by this. */
  score: number;
  /** Why it ranks there, in short phrases. */
  why: string[];
  /** For a mistake: the ids of a failed call and of the call that fixed it. */
  fixes?: { failed: string; fix: string }[];
  /** For a mistake: its evidence, split by command and error. */
  parts?: string[][];
  /** For a mistake: what its failures have cost in all. */
  cost?: Cost;
  /** The ids of prompts that asked for the opposite. */
  exceptions?: string[];
  /** The prompts of the evidence that ask for nothing else. Whatever was decided about them was decided about this. */
  soleEvidence?: string[];
  /** What a model says that it is the same as: `lesson:ID` or `hidden:CANDIDATE`. */
  same?: string[];
  command?: Command;
}

export const DROP_REASONS = [
  "one family so far",
  "task-specific",
  "not the agent's fault",
  "honest failure",
  "routine order",
  "withdrawn",
  "refused by intake",
  "hidden before",
  "put off",
  "written already",
  "taken out",
] as const;
export type DropReason = (typeof DROP_REASONS)[number];

export interface Dropped {
  moment: string;
  reason: DropReason;
  /** Of the draft that it was part of, where a moment can hold several. */
  signature?: string;
}

/** A tier accounts for every pitfall that it considered: each is in a draft's evidence, or dropped. */
export interface Finding {
  drafts: Draft[];
  dropped: Dropped[];
}

/** A draft whose evidence has been looked up in the history. */
export interface PlacedDraft {
  /** A hash of the draft and its evidence. */
  key?: string;
  candidate: Candidate;
  same?: string[];
  soleEvidence?: string[];
  /** One failed call for each part of a mistake, with that part's ids, to tell what a lesson covers already. */
  samples: { tool: string; command?: string; paths: string[]; error: string; ids: string[] }[];
}

/** All that mining found, before the person's decisions are applied to it. */
export interface Mined {
  /** Best first. */
  drafts: PlacedDraft[];
  dropped: Dropped[];
}
