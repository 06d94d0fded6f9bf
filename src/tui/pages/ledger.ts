import type { DropReason } from "../../mining/draft.ts";
import { ledgerLine } from "../../queue/ledger.ts";
import { BLANK, open, paragraph, type Row, section } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import { type Page, pending, type Scene } from "./page.ts";

const TITLE = "Ledger";

const MEANINGS: Record<DropReason, string> = {
  "one family so far": "one conversation is never a rule",
  "task-specific": "it would not hold for another task",
  "not the agent's fault": "an outage, or the outside world",
  "honest failure": "a test or check that rightly complained",
  "routine order": 'an order such as "commit and push"',
  withdrawn: "the agent took its #lesson tag back",
  "refused by intake": "its draft was unsafe or unusable",
  "hidden before": "you hid a candidate like it",
  "written already": "an instruction file says it",
};

export function ledgerPage({ state, ask, width }: Scene): Page {
  if (!state.queue) return pending(TITLE, width, ask("queue", {}));
  const { ledger } = state.queue;
  const row = (count: number, title: string, meaning: string, fate = title): Row => ({
    spans: [span(`${count.toLocaleString("en-US").padStart(6)}  `, "bold"), span(title.padEnd(23)), dim(meaning)],
    action: open({ name: "moments", title, source: { fate }, asOf: state.stamps }),
  });
  const rows = [
    ...paragraph(dim("A pitfall is a moment that might teach something. Each has one fate."), width),
    BLANK,
    row(ledger.inCandidates, "in candidates", "waiting for you in the queue", "candidate"),
    row(ledger.sightings, "sightings", "a lesson covers it already", "sighting"),
    ...section(
      "Dropped",
      ledger.dropped.map(({ reason, count }) => row(count, reason, MEANINGS[reason])),
    ),
  ];
  return { title: TITLE, rows, status: ledgerLine(ledger) };
}
