import type { Whereabouts } from "../../projects/assign-projects.ts";

export type Outcome = "ok" | "failed" | "rejected" | "blocked" | "cancelled" | "unknown";

/** Who drives a session. Only `interactive` sessions have prompts. */
export type Mode = "interactive" | "headless" | "scheduled" | "subagent";

/**
 * Where a typed text was found. A `resent` one replaces a prompt that a rewind took back, so it is no repeat. An
 * `imported` one was typed to another agent, whose own transcript may hold it too. One from `history` is in the
 * agent's list of past prompts, which has nothing of the replies.
 */
export type PromptVia =
  "typed" | "queued" | "rejection" | "command" | "answer" | "approval" | "resent" | "imported" | "history";

/** What holds a session, other than its agent's transcript file: a database, SpecStory's Markdown or a list of prompts. */
export type Form = "database" | "markdown" | "history";

export type SkillVia = "command" | "tool" | "read";

/** Null where the transcript does not say. */
export interface Tokens {
  /** Without the cached ones. */
  inputTokens: number | null;
  cachedTokens: number | null;
  outputTokens: number | null;
}

export interface CallInput {
  tool: string;
  /** The agent's own name for the tool. */
  name: string;
  /** A shell call's command, or a short form of any other call's arguments. */
  text?: string;
  /** One per line. */
  paths?: string;
  cwd?: string;
  /** The call asked to run outside the sandbox. */
  via?: "escalated";
  editBefore?: string;
  editAfter?: string;
}

export interface CallResult {
  outcome: Outcome;
  exitCode?: number;
  /**
   * From a reader, the output. As stored, the output of a call that went wrong. Of an `ok` shell call whose exit code
   * proves nothing, it is the one line that shows a failure, or "" if none does.
   */
  error?: string;
}

/** The model response that a message or call belongs to. */
export interface Reply {
  model?: string;
  response?: string;
}

export type Event =
  | { kind: "prompt"; text: string; via: PromptVia; pasted?: string }
  | { kind: "automated"; text: string; via: Exclude<Mode, "interactive"> | "harness" }
  | ({ kind: "message"; text: string } & Reply)
  | ({ kind: "call" } & CallInput & CallResult & Reply)
  | { kind: "interrupt" }
  | { kind: "skill"; name: string; via: SkillVia }
  /** An `aside` is a model call that the conversation does not show, such as an advisor's. */
  | ({ kind: "usage"; model?: string; via?: "aside" } & Tokens);

export interface Place {
  /** The same in every copy of the moment, whichever file holds it. */
  id: string;
  session: string;
  line: number;
  /** Milliseconds since 1970. */
  time: number;
  /** Times can step backwards. A position never does, and still orders a session that spans files. */
  position: number;
  /** The transcript itself says that this came from another session. */
  copied: boolean;
}

export type Moment = Place & Event;
export type MomentOf<Kind extends Event["kind"]> = Extract<Moment, { kind: Kind }>;

export interface SessionFacts extends Whereabouts {
  id: string;
  agent: string;
  mode: Mode;
  form?: Form;
  /** The source does not give the agent's id for the session, so this one is made up. */
  unnamed?: boolean;
  /** Started through an SDK that both scripts and chat apps use. */
  sdk?: boolean;
  parent?: { id: string; reason: "fork" | "subagent" | "plan" };
  /** Other ids by which children refer to this session. */
  aliases: string[];
  pullRequests: string[];
  /** Hashes of the plans that it wrote or was handed. */
  plans: string[];
  skillsOffered: string[];
}

export interface BrokenLine {
  line: number;
  reason: string;
}

export interface Transcript {
  agent: string;
  sessions: SessionFacts[];
  moments: Moment[];
  /** The agent replied, yet no user message was understood: the format may have changed. */
  drift: boolean;
  /** No row has a time, so every moment has the file's. */
  undated: boolean;
}

/** Adds token counts as a file gives them: any can be missing, or be a number written as text. */
export function tokenSum(...counts: unknown[]): number {
  return counts.reduce<number>((sum, count) => sum + (Number.isSafeInteger(Number(count)) ? Number(count) : 0), 0);
}
