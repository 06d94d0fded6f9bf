import type { DropReason } from "../mining/draft.ts";
import { groupBy } from "../text/group-by.ts";
import { plural, withCommas } from "../text/plural.ts";

export type Fate =
  | { fate: "candidate"; candidate: string }
  | { fate: "sighting"; lesson: string }
  | { fate: "dropped"; reason: DropReason };

/** One pitfall, and its one fate. */
export type LedgerEntry = { moment: string } & Fate;

export interface LedgerTotals {
  pitfalls: number;
  inCandidates: number;
  sightings: number;
  /** The commonest reason first. */
  dropped: { reason: DropReason; count: number }[];
}

const PRECEDENCE = { candidate: 0, sighting: 1, dropped: 2 };

/** A prompt can hold several clauses, and several tiers can see one moment. Its most useful fate is the one kept. */
export function settleLedger(entries: LedgerEntry[]): LedgerEntry[] {
  const ordered = entries.toSorted((a, b) => PRECEDENCE[a.fate] - PRECEDENCE[b.fate]);
  return [...groupBy(ordered, ({ moment }) => moment).values()].flatMap(([first]) => first ?? []);
}

export function ledgerTotals(ledger: LedgerEntry[]): LedgerTotals {
  const reasons = groupBy(
    ledger.flatMap((entry) => (entry.fate === "dropped" ? entry.reason : [])),
    (reason) => reason,
  );
  return {
    pitfalls: ledger.length,
    inCandidates: ledger.filter(({ fate }) => fate === "candidate").length,
    sightings: ledger.filter(({ fate }) => fate === "sighting").length,
    dropped: Array.from(reasons, ([reason, { length }]) => ({ reason, count: length })).sort(
      (a, b) => b.count - a.count,
    ),
  };
}

export function ledgerLine({ pitfalls, inCandidates, sightings }: LedgerTotals): string {
  const parts = [
    `${withCommas(inCandidates)} in drafts`,
    ...(sightings > 0 ? [`${withCommas(sightings)} in lessons`] : []),
    `${withCommas(pitfalls - inCandidates - sightings)} left out`,
  ];
  return `${plural(pitfalls, "moment")} worth a look: ${parts.join(", ")}`;
}

/** The reasons as a person reads them. JSON has the keys. */
export const REASON_TEXTS: Record<DropReason, string> = {
  "one family so far": "it came up in only one conversation so far",
  "task-specific": "no lasting rule was recognised in it",
  "not the agent's fault": "not the agent's fault, such as an outage",
  "honest failure": "a test or check rightly failed",
  "routine order": 'a routine order, such as "commit and push"',
  withdrawn: "the agent took its #lesson tag back",
  "refused by intake": "it could not be worded safely as a lesson",
  "put off": "you put it off until it happens again",
  "hidden before": "you hid a candidate like it",
  "written already": "an instruction file says it already",
  "taken out": "you took it out of the evidence",
};
