import type { ShellCommand } from "../../../shell/commands.ts";
import type { Failure } from "../failures.ts";
import type { Fix, Remedy } from "../find-fix.ts";

/** Something that the occurrences of one mistake have in common. */
export type Facet = "program" | "head" | "subject" | "project" | "agent" | "message" | "change";

/** What is known of a failure once its output has matched a cause. */
export interface Symptom {
  failure: Failure;
  output: string;
  /** The command of the line that failed. */
  command: ShellCommand;
  /** The flag, path or name that the message complains of. It may be empty. */
  subject: string;
  fix: Fix | undefined;
}

/** A kind of avoidable failure. */
export interface Cause extends Omit<Remedy, "offender"> {
  /** Part of a candidate's signature, so it must not change. */
  name: string;
  /** How shells and tools word it. The first group of a match is the subject. */
  says: RegExp[];
  /** What the command line must hold. It is tried before the line is parsed. */
  typed?: RegExp;
  /** The programs that can fail so. */
  programs?: RegExp;
  /** The subject is a word of the command, and the fix does without it. A test's output can quote any message. */
  blamesWord?: boolean;
  /** Finds the word at fault, as written, where the message does not name it. */
  faultyWord?: RegExp;
  holds?: (symptom: Symptom) => boolean;
  /** Reduces a subject to the part that recurs. */
  gist?: (subject: string) => string;
  /** What makes two occurrences one mistake. Those left alone by one list are tried with the next. */
  sharing: Facet[][];
  /** From 0 to 1: how often two families that share it make a lesson. */
  clarity: number;
  /** Why it fails, and what to do. `{subject}`, `{head}` and `{program}` are filled in. */
  reason: string;
  advice: string;
  /** A command pattern that knows more than the words that a fix changed. */
  trigger?: (symptom: Symptom) => string | undefined;
  /** An error pattern, where the words of the message alone would say too little. */
  errorTrigger?: (symptom: Symptom) => string;
}
