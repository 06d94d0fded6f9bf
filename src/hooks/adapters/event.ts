import type { Outcome } from "../../policy/call.ts";
import type { GuardCall } from "../../policy/guards/guard.ts";

export type { Outcome };

export type StartReason = "session" | "subagent" | "compaction";

/** What happened, in one shape for all agents. */
export type Happening =
  /** `forgotten`: what was said before is no longer in the agent's context. */
  | { kind: "start"; reason: StartReason; forgotten?: boolean }
  /** For an agent that reports a compaction only before it. */
  | { kind: "compacting" }
  | { kind: "prompt"; text: string; midTurn?: boolean }
  /** The person answered through the agent's own dialog, which makes no prompt. */
  | { kind: "answer"; answers: { question: string; answer: string }[] }
  | { kind: "call"; call: GuardCall }
  /** An outcome that has to be read from the transcript is a function, and asked only once a lesson matches. */
  | { kind: "result"; call: () => GuardCall; output: string; outcome: Outcome | (() => Outcome) }
  /** The agent is about to end its turn. `again`: a hook has already sent it back, or it was interrupted. */
  | { kind: "finish"; again: boolean };

export interface HookEvent {
  /** The agent's own name for the event. */
  name: string;
  /** Undefined for an event that needs no reply. */
  happening: Happening | undefined;
  session: string;
  subagent?: string;
  cwd: string;
  transcript?: string;
  /** The agent's id for the turn, if it has one. */
  turn?: string;
  /** What the agent said last, if the payload holds it. */
  lastMessage?: string;
  /** Whether a person would see a notice. It may have to read the transcript. */
  attended: () => boolean;
}

/** There is no way to approve a call: that stays with the person. */
export interface Reply {
  /** For the model. */
  context?: string;
  /** Stops the call or the finish, and tells the model why. */
  denial?: string;
  /** Replaces the call's input. */
  input?: Record<string, unknown>;
  /** For the person. */
  notice?: string;
}

export function paragraphs(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n\n") || undefined;
}
