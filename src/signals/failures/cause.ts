import type { ShellCommand } from "../../shell/commands.ts";
import type { Remedy } from "./find-fix.ts";

/** What must be the same in two failures of a cause for them to be one mistake. */
export type Facet = "subject" | "program" | "head";

/** A kind of failure that can happen in any project and with any tool. */
export interface Cause extends Omit<Remedy, "offender" | "needed"> {
  /** How shells and tools word it. The first group of a match is the subject. */
  says: RegExp;
  /** What the command line must hold. */
  typed?: RegExp;
  /** The exit codes that it ends with, if they are what shows it. */
  exitCodes?: number[];
  /** The subject is a word of the command. Without this, a test's output could quote any message. */
  blamesWord?: boolean;
  /** Finds the word at fault, as written, where the message does not name it. */
  faultyWord?: RegExp;
  /** It needs a sandbox. */
  sandbox?: boolean;
  holds?: (subject: string, commands: ShellCommand[], output: string, text: string) => boolean;
  sharing?: Facet[];
  /** What they must share at the least, if nothing shares all of `sharing`. */
  kin?: Facet[];
  /** The cause whose kin it joins, if not its own. */
  kinOf?: string;
  /** It is one mistake only within one project. */
  local?: boolean;
}

export const anyOf = (...wordings: RegExp[]) => new RegExp(wordings.map(({ source }) => source).join("|"), "m");
