import { sumBy } from "es-toolkit";
import type { Cost } from "../../signals/failures/failure.ts";
import { plural } from "../../text/plural.ts";

export function totalCost(costs: Cost[]): Cost {
  const total = (unit: keyof Cost) => sumBy(costs, (cost) => cost[unit]);
  return { calls: total("calls"), minutes: Number(total("minutes").toFixed(1)), tokens: total("tokens") };
}

/** Without what the transcripts did not record. */
export function describeCost({ calls, minutes, tokens }: Cost): string {
  const time = minutes < 1 ? plural(Math.round(60 * minutes), "second") : plural(Math.round(minutes), "minute");
  return `cost ${[plural(calls, "call"), minutes > 0 && time, tokens > 0 && plural(tokens, "token")].filter(Boolean).join(", ")}`;
}
