import type { Command } from "commander";
import type { Host, Store } from "../home/home.ts";

/** What a command may touch. */
export interface Context {
  host: Host;
  store: Store;
  /** Writes a result, and a newline, to stdout. Foreign text must be made terminal-safe first. */
  print(text: string): void;
  printJson(value: unknown): void;
  /** Writes progress or a warning to stderr. */
  note(text: string): void;
  /** Whether a person is at a terminal: stdin and stdout are both one. */
  interactive: boolean;
  columns: number;
}

/** Each file in commands/ exports one of these as `register`. */
export type Register = (program: Command, context: Context) => void;
