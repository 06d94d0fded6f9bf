import type { Call } from "../call.ts";

export const SEND_ACTIONS = [
  "push",
  "pr",
  "merge",
  "comment",
  "issue",
  "release",
  "workflow",
  "repo",
  "message",
] as const;
export type SendAction = (typeof SEND_ACTIONS)[number];
export type Action = SendAction | "delete";

/** What an order to delete covers, as marks of file names. */
export interface DeleteScope {
  /** Absent if the order is not confined to files that it names. */
  only?: number[];
  spared: number[];
}

/** All that is kept of the latest prompt. Sub-agents share their session's. */
export interface PromptFlags {
  orders: Action[];
  /** Absent if an order to delete covers everything. */
  deletes?: DeleteScope;
  /** A large request has had no go yet. With `aside`, the latest prompt asks for a small edit meanwhile. */
  plan?: "waiting" | "aside";
}

export const NO_FLAGS: PromptFlags = { orders: [] };

export interface GuardCall extends Call {
  /** The tool's arguments as the client gave them. */
  input?: Record<string, unknown>;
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
  skill(name: string): Skill | undefined;
  /** Whether this session or sub-agent has had the skill's text since its last compaction. */
  hasSkill(name: string): boolean;
}
