/** A tool call, in one shape for the hooks and the backtest. */
export interface Call {
  /** In the vocabulary of transcripts/tool-names.ts. */
  tool: string;
  command?: string;
  /** The files read or written. */
  paths: string[];
  cwd?: string;
  /** The checkout's top folder, if known. Globs see nothing of the path above it. */
  top?: string;
  /** The person's home folder, if known. Patterns spell it `~`. */
  home?: string;
}

/** How a call ended. "unfinished": it was interrupted, or left running. "unknown": the agent does not say. */
export type Outcome = "ok" | "failed" | "unfinished" | "unknown";

/** Where an agent is working. */
export interface Place {
  /** Every id that the project goes by. */
  projects: string[];
  /** Undefined when the checkout is gone, so that nobody can tell. */
  stacks: string[] | undefined;
  agent: string;
}
