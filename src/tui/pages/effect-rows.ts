import { describeOffer, describePeriod, verdictText } from "../../effect/describe.ts";
import type { Effect, Offer, Recurrence } from "../../effect/effect.ts";
import type { Verdict } from "../../effect/verdict.ts";
import { day } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { BLANK, field, hanging, open, paragraph, type Row, section } from "../lines/rows.ts";
import { type Span, span, type Tone } from "../lines/span.ts";
import { asEvidence, momentRow } from "./moment-row.ts";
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
  escalate: "Press + to see what that would have done.",
  "add-trigger": "Press e to add one.",
  widen: "Press e to change where it applies, or = to keep it.",
  retire: "Press x to retire it, or = to keep it.",
};

export const verdictSpan = (effect: Effect): Span => span(verdictText(effect), TONES[effect.verdict]);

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
  const { before, after, opportunity, recurrences, doubtful } = effect;
  const delivered = (count: number) => (count > 0 ? plural(count, "time") : "never: see `toldyou hooks status`");
  const figures = [
    ...field("before", describePeriod(before), width),
    ...field("after", describePeriod(after), width),
    ...field("chances", `to break it: ${opportunity.description}${opportunity.edited ? " (set by you)" : ""}`, width),
    ...(effect.source === "lesson" ? field("told", delivered(effect.deliveries), width) : []),
    ...field("last seen", lastSeen(effect), width),
  ];
  const listed = (title: string, moments: Recurrence[], isDoubtful: boolean, note: string): Row[] => {
    const of = { of: effect.id, isDoubtful };
    const rows = moments
      .slice(-MAX_RECURRENCES)
      .reverse()
      .map((one) => {
        const row = momentRow(one, span(one.period.padEnd(7), one.period === "after" && !isDoubtful ? "bad" : "dim"));
        return asEvidence(row, { ...of, moment: one.id, text: one.text, counts: !isDoubtful });
      });
    if (moments.length > rows.length) {
      const action = open({
        name: "moments",
        title,
        source: { ids: moments.map(({ id }) => id) },
        asOf: state.stamps,
        of,
      });
      rows.push({ spans: [span(`all ${moments.length}…`, "accent")], action });
    }
    return section(title, rows, note);
  };
  return [
    ...section("Did it work?", figures, "in brackets: where the true rate lies, 9 times in 10"),
    ...listed("When it came up", recurrences, false, "press - on a wrong one to take it out"),
    ...listed("Perhaps the same, and not counted", doubtful, true, "press v on one to count it"),
  ];
}
