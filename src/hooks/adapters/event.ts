import type { GuardCall } from "../../policy/guards/guard.ts";

export type StartReason = "session" | "subagent" | "compaction";

/** What happened, in one shape for all agents. */
export type Happening =
  | { kind: "start"; reason: StartReason }
  | { kind: "prompt"; text: string }
  /** The person answered through the agent's own dialog, which makes no prompt. */
  | { kind: "answer"; answers: { question: string; answer: string }[] }
  | { kind: "call"; call: GuardCall }
  /** `failed` may have to read the transcript, so it is asked only once a lesson matches. */
  | { kind: "failure"; output: string; failed: () => boolean };

export interface HookEvent {
  /** The agent's own name for the event. */
  name: string;
  /** Undefined for an event that needs no reply. */
  happening: Happening | undefined;
  session: string;
  subagent?: string;
  cwd: string;
  transcript?: string;
  /** Whether a person would see a notice. It may have to read the transcript. */
  attended: () => boolean;
}

/** There is no way to approve a call: that stays with the person. */
export interface Reply {
  /** For the model. */
  context?: string;
  /** Stops the call, and tells the model why. */
  denial?: string;
  /** Replaces the call's input. */
  input?: Record<string, unknown>;
  /** For the person. */
  notice?: string;
}

export function paragraphs(...texts: (string | undefined)[]): string | undefined {
  return texts.filter(Boolean).join("\n\n") || undefined;
}
