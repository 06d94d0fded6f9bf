import { shownId } from "../lessons/lesson.ts";
import { plural } from "../text/plural.ts";
import type { Effect } from "./effect.ts";
import type { Interval, Period } from "./rates.ts";
import type { Judgement } from "./verdict.ts";

/** A verdict as a person reads it. */
export function verdictText({ verdict, unheard }: Pick<Judgement, "verdict" | "unheard">): string {
  if (unheard) return "still happens";
  return verdict === "no opportunity" ? "untested" : verdict;
}

/** "6 times in 40 chances = 15% (8% to 27%), in 5 of 12 conversations". */
export function describePeriod({
  recurrences,
  opportunities,
  families,
  familiesWithRecurrence,
  rate,
  interval,
}: Period): string {
  if (rate === null || !interval) return "no chance to break it";
  const spread = `in ${familiesWithRecurrence} of ${plural(families, "conversation")}`;
  return `${plural(recurrences, "time")} in ${plural(opportunities, "chance")} = ${describeShare(rate, interval)}, ${spread}`;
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
    const advice = "Writing it down was not enough. As a lesson, it can be given to the agent just when it matters.";
    return effect.verdict === "ignored" ? { advice, commands: ["toldyou review"] } : undefined;
  }
  const { offer } = effect;
  const id = shownId(effect);
  switch (offer?.action) {
    case "escalate":
      return {
        advice: `As a ${offer.to} it would be harder to ignore.`,
        commands: [`toldyou backtest ${id} --type ${offer.to}`, `toldyou lessons edit ${id} --type ${offer.to}`],
      };
    case "add-trigger":
      return {
        advice: "Name the command or file that it is about, and the agent is told just then.",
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
        advice: `It has not come up in ${plural(offer.unseenDays, "day")} and ${plural(offer.unseenSessions, "session")}${effect.verdict === "working" ? ", perhaps because it works" : ""}.`,
        commands: [`toldyou lessons retire ${id}`, `toldyou lessons keep ${id}`],
      };
    case undefined:
      return undefined;
  }
}
