import { isFirm, type LessonType } from "../lessons/lesson.ts";
import { plural } from "../text/plural.ts";
import type { Backtest } from "./backtest.ts";
import { describeTurns } from "./backtest-check.ts";

export const NOTHING_TO_BACKTEST = "The agent is told at the start of every session, so there is nothing to backtest.";

/** A backtest in sentences. `harm` is set on the one that tells how many good calls were stopped. */
export function describeBacktest(result: Backtest, type: LessonType): { text: string; harm?: number }[] {
  const { fired, firedInSessions, sessions, occurrences, calls, stopped, check, cannotTell } = result;
  const deed = check ? "sent the agent back" : "told the agent";
  const stops = isFirm({ type }) && !check;
  const texts = [
    fired > 0
      ? `It would have ${deed} ${plural(fired, "time")}, in ${firedInSessions} of ${plural(sessions, "session")}.`
      : `It would never have ${deed}, in ${plural(sessions, "session")}.`,
    occurrences.known > 0 &&
      `That is in time for ${occurrences.ahead} of the ${plural(occurrences.known, "time")} that this came up.`,
    check && check.turns > 0 && `The agent kept to it ${describeTurns(check)}.`,
    check && check.commands > 0 && `It would have held up ${check.held} of ${plural(check.commands, "command")}.`,
    !stops && calls.matched > 0 && `It matches ${plural(calls.matched, "call")}, of which ${calls.fine} worked.`,
    cannotTell > 0 && `Left out: ${plural(cannotTell, "session")} whose folder is gone, so its stack is unknown.`,
  ];
  const blocked = `It would have stopped ${plural(stopped.calls, "call")}, of which ${stopped.fine} worked.`;
  return [
    ...texts.flatMap((text) => (text ? { text } : [])),
    ...(stops ? [{ text: blocked, harm: stopped.fine }] : []),
  ];
}
