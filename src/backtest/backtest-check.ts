import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Rule } from "../lessons/lesson.ts";
import { compileCheck } from "../policy/checks/compile-check.ts";
import { plural } from "../text/plural.ts";
import type { PastSession } from "./past-sessions.ts";
import { commandsThatMatter, type Replay, readPastEvents, replayCheck } from "./replay-check.ts";

export interface CheckFigures {
  /** The finished turns with an edit to a file of `when`. It would have sent the agent back in those not `kept`. */
  turns: number;
  kept: number;
  /** Of the kept, those in which the command ran and the transcript does not say how it ended. */
  unsure: number;
  /** The commits, pushes and other commands that wait for it and came after such an edit. */
  commands: number;
  held: number;
}

/** A rule's check, replayed over these sessions. */
export async function replayRule(
  history: History,
  { check, triggers }: Rule,
  sessions: PastSession[],
  filter: Filter,
): Promise<Replay<PastSession>> {
  if (!check) return { turns: [], unsure: 0, commands: [] };
  const compiled = compileCheck(check, triggers);
  return replayCheck(compiled, sessions, await readPastEvents(history, commandsThatMatter(compiled), filter));
}

export function describeTurns({ turns, kept, unsure }: CheckFigures): string {
  const doubt = unsure > 0 ? ` (in ${unsure}, the command's result was not recorded)` : "";
  return `in ${kept} of ${plural(turns, "turn")} with such an edit${doubt}; sends the agent back in ${turns - kept}`;
}

export function figuresOf({ turns, unsure, commands }: Replay<PastSession>): CheckFigures {
  return {
    turns: turns.length,
    kept: turns.filter(({ kept }) => kept).length,
    unsure,
    commands: commands.length,
    held: commands.filter(({ held }) => held).length,
  };
}
