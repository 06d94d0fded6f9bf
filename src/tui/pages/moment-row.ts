import { day } from "../../text/day.ts";
import { open, type Row } from "../lines/rows.ts";
import { dim, type Span, span, type Tone } from "../lines/span.ts";
import type { Subject } from "../state/action.ts";

/** A dated line that opens in the conversation. */
export function momentRow(
  { id, at, text, fix }: { id: string; at: string; text: string; fix?: string },
  ...tags: Span[]
): Row {
  return {
    spans: [dim(`${day(at)} `), ...tags, span(flattened(text))],
    action: open({ name: "conversation", id, fix }),
  };
}

/** A moment's row that the keys for evidence apply to. */
export function asEvidence(row: Row, evidence: NonNullable<Subject["evidence"]>): Row {
  return { ...row, subject: { ...row.subject, evidence: { ...evidence, text: flattened(evidence.text) } } };
}

export const flattened = (text: string) => text.replace(/\s+/g, " ").trim();

export function toneOfLabel(label: string): Tone {
  if (label.startsWith("correction")) return "notable";
  return /^(?:fail|rejected|blocked)/.test(label) ? "bad" : "dim";
}
