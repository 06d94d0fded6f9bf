import { memoize } from "es-toolkit";
import type { PastSession } from "../backtest/past-sessions.ts";
import type { Host } from "../home/home.ts";
import type { Delivery } from "../lessons/deliveries.ts";
import { statedTo } from "../lessons/files/stated.ts";
import type { Step } from "../lessons/versions.ts";
import type { Judgement } from "./verdict.ts";

/** An agent cannot ignore what it was never told. This corrects the verdict on a lesson that no hook or file gave. */
export function unlessNeverGiven(host: Host, deliveries: Delivery[]) {
  const delivered = new Set(deliveries.map(({ lesson }) => lesson));
  const statedIn = memoize((top: string) => memoize((agent: string) => statedTo(host, top, agent)));
  return (judgement: Judgement, versions: Step[], sessions: PastSession[]): Judgement => {
    if (judgement.verdict !== "ignored") return judgement;
    const places = sessions.map(({ top, agent }) => statedIn(top ?? host.userHome)(agent));
    const wasGiven = versions.some(
      ({ lesson }) => delivered.has(lesson.id) || [...new Set(places)].some((stated) => stated(lesson)),
    );
    if (wasGiven) return judgement;
    // With `--since`, the person says that the rule was in force before it was a lesson, by means that we cannot see.
    const [first] = versions;
    if (first && Date.parse(first.lesson.acceptedAt) < Date.parse(first.at)) {
      const reason = `${judgement.reason}; no hook or file is known to have given it to an agent, so it may have been unheard and not ignored`;
      return { ...judgement, reason, unheard: true };
    }
    return {
      ...judgement,
      verdict: "not delivered",
      reason: `${judgement.reason}, but no hook or file gave it to an agent`,
    };
  };
}
