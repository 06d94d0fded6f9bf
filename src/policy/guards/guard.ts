import type { Call } from "../call.ts";
import type { Action } from "./prompt/actions.ts";
import type { DeleteScope } from "./prompt/covered-files.ts";
import type { Wait } from "./prompt/plan.ts";

/** All that is kept of the latest prompt. Sub-agents share their session's. */
export interface PromptFlags {
  orders: Action[];
  /** Orders that the person gave for the rest of the session. They are among `orders` too. */
  standing?: Action[];
  /** Sending that a slash command leaves to the person's answer. */
  proposed?: Action[];
  /** Only in a backtest: a slash command was typed, and the history lacks its steps. */
  unknownSteps?: boolean;
  /** Whether the agent has sent anything since. */
  sent?: boolean;
  /** The files that the prompt lets the agent delete. */
  deletes?: DeleteScope;
  plan?: Wait;
  /** What the agent has done since, by a key for the path. */
  handled?: Record<string, Handled>;
}

export type Handled = "created" | "copied";

export const NO_FLAGS: PromptFlags = { orders: [] };

export interface GuardCall extends Call {
  /** The tool's arguments as the client gave them. */
  input?: Record<string, unknown>;
  /** The files that a patch or a file tool deletes. */
  deletes?: string[];
  /** A program that the tool runs, in Python or JavaScript. */
  code?: string;
}

export type Verdict =
  /** `reason` is for the agent, and `subject` names for a person what was stopped. */
  | { kind: "deny"; reason: string; subject: string }
  /** `input` replaces the tool's whole input. */
  | { kind: "rewrite"; input: Record<string, unknown>; reason: string }
  /** Only in a backtest: the past lacks a fact that decides it. */
  | { kind: "cannot-tell"; reason: string };

export interface FileFact {
  /** Absolute, with forward slashes. */
  path: string;
  /** In milliseconds since 1970. Undefined for a folder. */
  changedAt?: number;
}

export interface Skill {
  path: string;
  text: string;
}

/** What the guards know of the world: the disk in a hook, the history in a backtest. */
export interface GuardFacts {
  agent: string;
  /** Every id that the project goes by. */
  projects: string[];
  /** The project's top folder. */
  top: string;
  userHome: string;
  /** The system's folder for temporary files, if known. */
  temp?: string;
  /** In milliseconds since 1970. */
  now: number;
  /** A path and what lies beneath it, without going into folders that `enter` refuses. Nothing if it is absent. */
  filesAt(path: string, enter: (folder: string) => boolean): Iterable<FileFact>;
  /** Whether `filesAt` knows only some of the files. */
  partial: boolean;
  /** The paths that a reading git command prints with `-z`. Undefined if git cannot be asked. */
  gitFiles(folder: string, args: string[]): string[] | undefined;
  /** Whether the agent itself created this file, in this session. */
  wasCreated(path: string): boolean;
  /** What the agent has done to this path since the latest prompt, and so before the person could change it. */
  justNow(path: string): Handled | undefined;
  skill(name: string): Skill | undefined;
  /** Whether this session or sub-agent has had the skill's text since its last compaction. */
  hasSkill(name: string): boolean;
}
