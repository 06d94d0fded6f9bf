import { ledgerLine, REASON_TEXTS } from "../../queue/ledger.ts";
import { withCommas } from "../../text/plural.ts";
import { BLANK, open, paragraph, type Row, section } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import { type Page, pending, type Scene } from "./page.ts";

const TITLE = "Moments worth a look";
const INTRODUCTION =
  "These prompts and failed calls might have taught the agent something. Open a line, and press L on any of them to make it a lesson.";

export function ledgerPage({ state, ask, width }: Scene): Page {
  if (!state.queue) return pending(TITLE, width, ask("queue", {}));
  const { ledger } = state.queue;
  const row = (count: number, title: string, fate: string): Row => ({
    spans: [span(`${withCommas(count).padStart(6)}  `, "bold"), span(title)],
    action: open({ name: "moments", title, source: { fate }, asOf: state.stamps }),
  });
  const rows = [
    ...paragraph(dim(INTRODUCTION), width),
    BLANK,
    row(ledger.inCandidates, "evidence for the drafts in the queue", "candidate"),
    row(ledger.sightings, "covered by a lesson already", "sighting"),
    ...section(
      "Left out, and why",
      ledger.dropped.map(({ reason, count }) => row(count, REASON_TEXTS[reason], reason)),
    ),
  ];
  return { title: TITLE, rows, status: ledgerLine(ledger) };
}
