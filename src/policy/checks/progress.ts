// How far a session has got with one check. The hooks keep this in the session's record, and the backtest in memory.
import { mapValues } from "es-toolkit";
import type { PathPattern, Pattern } from "../matcher.ts";

export interface CompiledCheck {
  when: PathPattern[];
  /** Each must be met. */
  needs: Need[];
  before: Pattern[];
  atFinish: boolean;
}

/** Met by the success of one of these commands, or by an edit to one of these files. */
export interface Need {
  ran: Pattern[];
  changed: PathPattern[];
}

/** What a call means to a need, which is given by its place. "edited" is about a file of `when`. */
export interface Step {
  need: number;
  did: "edited" | "changed" | "committed" | "passed";
}

interface NeedProgress {
  /** A file of `when` was edited, in any turn, and the command has not succeeded since. */
  owed?: true;
  editedInTurn?: true;
  changedInTurn?: true;
  changedSinceCommit?: true;
}

export interface Progress {
  needs?: Record<number, NeedProgress>;
  /** A command was turned back in this turn, so its retry passes. */
  held?: true;
}

export function afterSteps(before: Progress, steps: Step[]): Progress {
  return steps.reduce(({ needs, held }: Progress, { need, did }) => {
    const after = { needs: { ...needs, [need]: afterStep(needs?.[need] ?? {}, did) } };
    return did === "passed" && !isUnmet(after) ? after : { ...after, held };
  }, before);
}

function afterStep(now: NeedProgress, did: Step["did"]): NeedProgress {
  switch (did) {
    case "passed":
      return { ...now, owed: undefined };
    case "edited":
      return { ...now, owed: true, editedInTurn: true };
    case "changed":
      return { ...now, changedInTurn: true, changedSinceCommit: true };
    case "committed":
      return { ...now, owed: isOwed(now) || undefined, changedSinceCommit: undefined };
  }
}

function isOwed({ owed, changedInTurn, changedSinceCommit }: NeedProgress): boolean {
  return Boolean(owed) && !changedInTurn && !changedSinceCommit;
}

/** Whether a commit or push would go ahead of the check. Edits of earlier turns count. */
export function isUnmet({ needs = {} }: Progress): boolean {
  return Object.values(needs).some(isOwed);
}

/** Whether the turn would end with the check not kept. */
export function isUnmetInTurn({ needs = {} }: Progress): boolean {
  return Object.values(needs).some(({ owed, editedInTurn, changedInTurn }) => owed && editedInTurn && !changedInTurn);
}

export function inNextTurn({ needs = {} }: Progress): Progress {
  return {
    needs: mapValues(needs, ({ owed, changedInTurn, changedSinceCommit }) => ({
      owed: changedInTurn ? undefined : owed,
      changedSinceCommit,
    })),
  };
}
