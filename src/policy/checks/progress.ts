// How far a session has got with one check. The hooks keep this in the session's record, and the backtest in memory.
import type { PathPattern, Pattern } from "../matcher.ts";

export interface CompiledCheck {
  when: PathPattern[];
  changed: PathPattern[];
  ran: Pattern[];
  before: Pattern[];
  atFinish: boolean;
}

/** What a call means to a check: an edit to a file of `when` or of `changed`, a success of `ran`, or a commit. */
export type Step = "edited" | "changed" | "passed" | "committed";

export interface Progress {
  /** A file of `when` was edited, in any turn, and the command has not succeeded since. */
  owed?: true;
  editedInTurn?: true;
  changedInTurn?: true;
  changedSinceCommit?: true;
  /** A command was turned back in this turn, so its retry passes. */
  held?: true;
}

export function afterSteps(before: Progress, steps: Step[]): Progress {
  return steps.reduce(afterStep, before);
}

function afterStep(now: Progress, step: Step): Progress {
  switch (step) {
    case "edited":
      return { ...now, owed: true, editedInTurn: true };
    case "changed":
      return { ...now, changedInTurn: true, changedSinceCommit: true };
    case "passed":
      return { ...now, owed: undefined, held: undefined };
    case "committed":
      return { ...now, owed: isUnmet(now) || undefined, changedSinceCommit: undefined };
  }
}

/** Whether a commit or push would go ahead of the check. Edits of earlier turns count. */
export function isUnmet({ owed, changedInTurn, changedSinceCommit }: Progress): boolean {
  return Boolean(owed) && !changedInTurn && !changedSinceCommit;
}

/** Whether the turn would end with the check not kept. */
export function isUnmetInTurn({ owed, editedInTurn, changedInTurn }: Progress): boolean {
  return Boolean(owed && editedInTurn) && !changedInTurn;
}

export function inNextTurn({ owed, changedInTurn, changedSinceCommit }: Progress): Progress {
  return { owed: changedInTurn ? undefined : owed, changedSinceCommit };
}
