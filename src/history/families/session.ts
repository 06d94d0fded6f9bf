import type { SessionFacts } from "../../transcripts/moments/transcript.ts";

export interface Session extends SessionFacts {
  project: string;
  file: string;
  startedMs: number;
  endedMs: number;
  prompts: number;
  /** The start of its first prompt. */
  opening: string;
}

export type LinkReason = "copied history" | "fork" | "subagent" | "plan" | "pull request" | "ticket" | "branch";

export interface Link {
  session: string;
  other: string;
  reason: LinkReason;
  detail?: string;
}
