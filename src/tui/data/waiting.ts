import { type Basis, type Rule, ruleOf } from "../../lessons/lesson.ts";
import { basisOf, type Candidate } from "../../mining/candidate.ts";
import { type LedgerTotals, ledgerTotals } from "../../queue/ledger.ts";
import type { Queue } from "../../queue/queue.ts";
import { isUnseen, seenKeys } from "../../queue/seen.ts";

/** A candidate with ids in place of its evidence: the whole queue crosses to the screen after each decision. */
export interface Waiting
  extends Pick<
    Candidate,
    | "id"
    | "kind"
    | "score"
    | "why"
    | "families"
    | "projects"
    | "fixes"
    | "exceptions"
    | "faults"
    | "needsFix"
    | "command"
  > {
  rule: Rule;
  basis: Basis;
  /** Those whose sessions hold its evidence. */
  agents: string[];
  /** Its place in the queue, to which an undo puts it back. */
  rank: number;
  /** It has come since the person last saw the queue. `seenKeys` mark it as seen. */
  isNew: boolean;
  seenKeys: string[];
}

export interface WaitingQueue {
  candidates: Waiting[];
  ledger: LedgerTotals;
}

export function waitingQueue({ candidates, commands, ledger }: Queue, seen?: Set<string>): WaitingQueue {
  return {
    candidates: [...candidates, ...commands].map((one, rank) => waitingOf(one, rank, seen)),
    ledger: ledgerTotals(ledger),
  };
}

function waitingOf(candidate: Candidate, rank: number, seen?: Set<string>): Waiting {
  const { id, kind, score, why, families, projects, fixes, exceptions, faults, needsFix, command } = candidate;
  const facts = { id, kind, score, why, families, projects, fixes, exceptions, faults, needsFix, command, rank };
  const agents = [...new Set(candidate.evidence.map(({ agent }) => agent))];
  const news = { isNew: seen !== undefined && isUnseen(candidate, seen), seenKeys: seenKeys(candidate) };
  return { ...facts, ...news, agents, rule: ruleOf(candidate), basis: basisOf(candidate) };
}
