import { type Basis, type Rule, ruleOf } from "../../lessons/lesson.ts";
import { basisOf, type Candidate } from "../../mining/candidate.ts";
import { type LedgerTotals, ledgerTotals } from "../../queue/ledger.ts";
import type { Queue } from "../../queue/queue.ts";

/** A candidate with ids in place of its evidence: the whole queue crosses to the screen after each decision. */
export interface Waiting
  extends Pick<
    Candidate,
    "id" | "kind" | "score" | "why" | "families" | "projects" | "fixes" | "exceptions" | "faults"
  > {
  rule: Rule;
  basis: Basis;
}

export interface WaitingQueue {
  candidates: Waiting[];
  ledger: LedgerTotals;
}

export function waitingQueue({ candidates, ledger }: Queue): WaitingQueue {
  return { candidates: candidates.map(waitingOf), ledger: ledgerTotals(ledger) };
}

function waitingOf(candidate: Candidate): Waiting {
  const { id, kind, score, why, families, projects, fixes, exceptions, faults } = candidate;
  const facts = { id, kind, score, why, families, projects, fixes, exceptions, faults };
  return { ...facts, rule: ruleOf(candidate), basis: basisOf(candidate) };
}
