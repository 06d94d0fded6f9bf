import { describeOffer, describePeriod } from "../../effect/describe.ts";
import type { Effect, Offer } from "../../effect/effect.ts";
import type { Verdict } from "../../effect/verdict.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { BLANK, field, hanging, open, paragraph, type Row, section } from "../lines/rows.ts";
import { type Span, span, type Tone } from "../lines/span.ts";
import { momentRow } from "./moment-row.ts";
import type { Scene } from "./page.ts";

const MAX_RECURRENCES = 8;

const TONES: Record<Verdict, Tone> = {
  working: "good",
  ignored: "bad",
  "not delivered": "notable",
  "too early": "dim",
  "no opportunity": "dim",
};

const OFFER_KEYS: Record<Offer["action"], string> = {
  escalate: "Press + to see its backtest.",
  "add-trigger": "Press e to add one.",
  widen: "Press e to change where it applies, or = to keep it.",
  retire: "Press x to retire it, or = to keep it.",
};

export const verdictSpan = ({ verdict }: Effect): Span => span(verdict, TONES[verdict]);

export const lastSeen = ({ lastSeen }: Effect) => (lastSeen ? day(lastSeen) : "never");

/** The verdict and the offer, which come before the rule itself. */
export function verdictRows(effect: Effect, width: number): Row[] {
  const advice = describeOffer(effect)?.advice;
  const keys = effect.source === "lesson" && effect.offer ? OFFER_KEYS[effect.offer.action] : "Press 2 for the queue.";
  return [
    BLANK,
    ...paragraph(span(effect.headline), width),
    ...paragraph([verdictSpan(effect), span(`: ${effect.reason}`)], width),
    ...(advice ? hanging(span("→", "notable"), 2, [span(`${advice} ${keys}`, "notable")], width) : []),
  ];
}

/** What the verdict rests on. */
export function measureRows({ state, width }: Scene, effect: Effect): Row[] {
  const { before, after, opportunity, recurrences } = effect;
  const delivered = (count: number) => (count > 0 ? plural(count, "time") : "never: see `toldyou hooks status`");
  const figures = [
    ...field("before", describePeriod(before), width),
    ...field("after", describePeriod(after), width),
    ...field("out of", `${opportunity.description}${opportunity.edited ? " (set by you)" : ""}`, width),
    ...(effect.source === "lesson" ? field("delivered", delivered(effect.deliveries), width) : []),
    ...field("last seen", lastSeen(effect), width),
  ];
  const latest = recurrences.slice(-MAX_RECURRENCES).reverse();
  const rows = latest.map((one) => momentRow(one, span(one.period.padEnd(7), one.period === "after" ? "bad" : "dim")));
  if (recurrences.length > latest.length) {
    const source = { ids: recurrences.map(({ id }) => id) };
    const action = open({ name: "moments", title: "Recurrences", source, asOf: state.stamps });
    rows.push({ spans: [span(`all ${recurrences.length}…`, "accent")], action });
  }
  return [...section("Effect", figures, "90% intervals"), ...section("Recurrences", rows)];
}
