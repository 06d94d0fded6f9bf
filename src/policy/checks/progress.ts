// How far a session has got with one check. The hooks keep this in the session's record, and the backtest in memory.
import type { PathPattern, Pattern } from "../matcher.ts";

export interface CompiledCheck {
  when: PathPattern[];
  changed: PathPattern[];
  ran: Pattern[];
  all?: true;
  before: Pattern[];
  atFinish: boolean;
}

/** What a call means to a check: an edit to a file of `when` or of `changed`, a commit, or a success. */
export type Step = "edited" | "changed" | "committed" | Pass;

/** The success of one of the commands that a check needs, by its place among them. */
export interface Pass {
  passed: number;
  of: number;
}

export interface Progress {
  /** A file of `when` was edited, in any turn, and the command has not succeeded since. */
  owed?: true;
  /** Of several commands, those that have succeeded since. */
  passed?: number[];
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
  if (typeof step === "object") {
    const passed = [...new Set([...(now.passed ?? []), step.passed])];
    return passed.length < step.of
      ? { ...now, passed }
      : { ...now, owed: undefined, passed: undefined, held: undefined };
  }
  switch (step) {
    case "edited":
      return { ...now, owed: true, passed: undefined, editedInTurn: true };
    case "changed":
      return { ...now, changedInTurn: true, changedSinceCommit: true };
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

export function inNextTurn({ owed, passed, changedInTurn, changedSinceCommit }: Progress): Progress {
  return { owed: changedInTurn ? undefined : owed, passed, changedSinceCommit };
}
