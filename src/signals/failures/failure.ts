import type { CauseName } from "./causes.ts";

/** Stands where a text was cut or masked. */
export const GAP = "…";

/** One command of a line. */
export interface Command {
  /** As written, from the variables set for it to its last argument. One that is very long ends with a gap. */
  words: string[];
  /** Where the program is among the words. */
  start: number;
  /** The program and its subcommands, such as `gh pr diff`. */
  head: string;
}

export type FixKind = "sandbox" | "runner" | "program" | "environment" | "step" | "folder" | "quoting" | "arguments";

/** The later call that did what the failed one could not. */
export interface Fix {
  id: string;
  kind: FixKind;
  command: Command;
  /** What made the difference: the runner, program, variables, step or folder, or the arguments that came. */
  added: string[];
  /** The words that went. */
  removed: string[];
}

/** What was spent from a failure until its fix. With no fix, on the failed call alone. */
export interface Cost {
  calls: number;
  /** Without the time spent waiting for the person. */
  minutes: number;
  /** Read and written by the model, without those read from its cache. */
  tokens: number;
}

/** All that one failed call shows. It is plain JSON, and depends on its own session alone. */
export interface Failure {
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  /** `shell`, or the name of another tool. */
  tool: string;
  /** It exited with 0, and only its output shows the failure. */
  hidden: boolean;
  /** The command of the line that failed. Another tool's call is written as `name key=value`. */
  command: Command;
  /** The line of the output that says what went wrong, or "". */
  line: string;
  /** The part of that line that would recur, with gaps for the rest. */
  message: string;
  cause: CauseName | null;
  /** The flag, path or name that the message complains of, or "". */
  subject: string;
  /** The same for failures with one error. "" if the output says nothing. */
  signature: string;
  /** A looser signature, for an error that has not recurred exactly. It may be "". */
  kin: string;
  /** Its signature holds within one project only. */
  local: boolean;
  fix: Fix | null;
  cost: Cost;
  /** The model's probability that one sentence of advice would have prevented it. */
  avoidable: number;
  /** If it was not avoidable, it was more likely the outside world's fault than an honest failure or a probe. */
  outage: boolean;
}
