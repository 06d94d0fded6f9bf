import { shownId } from "../lessons/lesson.ts";
import { plural } from "../text/plural.ts";
import type { Effect } from "./effect.ts";
import type { Interval, Period } from "./rates.ts";

/** "6 in 40 (15%, 8% to 27%), in 5 of 12 families". */
export function describePeriod({
  recurrences,
  opportunities,
  families,
  familiesWithRecurrence,
  rate,
  interval,
}: Period): string {
  if (rate === null || !interval) return "no opportunity";
  const spread = `in ${familiesWithRecurrence} of ${plural(families, "family")}`;
  return `${recurrences} in ${opportunities.toLocaleString("en-US")} = ${describeShare(rate, interval)}, ${spread}`;
}

export function describeShare(value: number, { low, high }: Interval): string {
  return `${percent(value)} (${percent(low)} to ${percent(high)})`;
}

function percent(share: number): string {
  return `${(100 * share).toLocaleString("en-US", share < 0.1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 })}%`;
}

/** What the person might do next, and the commands that do it. */
export function describeOffer(effect: Effect): { advice: string; commands: string[] } | undefined {
  if (effect.source === "file") {
    const advice = "Writing it down was not enough. A lesson with a trigger says it at the moment that it matters.";
    return effect.verdict === "ignored" ? { advice, commands: ["toldyou review"] } : undefined;
  }
  const { offer } = effect;
  const id = shownId(effect);
  switch (offer?.action) {
    case "escalate":
      return {
        advice: `As a ${offer.to} it would push harder.`,
        commands: [`toldyou backtest ${id} --type ${offer.to}`, `toldyou lessons edit ${id} --type ${offer.to}`],
      };
    case "add-trigger":
      return {
        advice: "To push harder, it needs the command or file at which to speak.",
        commands: [
          `toldyou lessons edit ${id} --type ${effect.type === "protocol" ? "hint" : "nudge"} --command REGEX`,
        ],
      };
    case "widen":
      return {
        advice: `It has come up ${plural(offer.times, "time")} in other projects, where it does not apply.`,
        commands: [`toldyou lessons edit ${id} --global`, `toldyou lessons keep ${id}`],
      };
    case "retire":
      return {
        advice: `Unseen for ${plural(offer.unseenDays, "day")} and ${plural(offer.unseenSessions, "session")}${effect.verdict === "working" ? ", perhaps because it works" : ""}.`,
        commands: [`toldyou lessons retire ${id}`, `toldyou lessons keep ${id}`],
      };
    case undefined:
      return undefined;
  }
}
