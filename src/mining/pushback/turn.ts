import type { History } from "../../history/history.ts";

/** How much of each end of an agent's message is read. */
const MESSAGE_CHARS = 400;

/** A prompt, and what the agent did until the next one. */
export interface Turn {
  session: string;
  /** Null, like `text` and `via`, for what precedes a session's first prompt. */
  id: string | null;
  text: string | null;
  via: string | null;
  /** The start of the agent's first message, and both ends of its last. */
  opening: string | null;
  summary: string | null;
  closing: string | null;
  calls: number;
  edits: number;
  interrupted: boolean;
  rejected: boolean;
  /** The agent ran a git command that throws work away. */
  reverts: boolean;
  /** An edit put back what one of the turn before had replaced. */
  undoes: boolean;
  /** In seconds. */
  started: number;
  ended: number;
}

/** In order, session by session, with the history that each session copied. */
export function readTurns(history: History, sessions: string[]): Promise<Turn[]> {
  return history.query("pushback/turns", { sessions, messageChars: MESSAGE_CHARS });
}
