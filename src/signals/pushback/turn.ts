import type { History } from "../../history/history.ts";

/** How much of the agent's messages is read. An admission comes first, and a question last. */
const READ_CHARS = { openingChars: 200, closingChars: 200 };

/** A prompt, and what the agent did until the next one. */
export interface Turn {
  /** Null, like `text` and `via`, for what precedes a session's first prompt. */
  id: string | null;
  text: string | null;
  /** The lines of `text` that the client marked as pasted. */
  pasted: string | null;
  via: string | null;
  /** The start of the agent's first message, and the end of its last. */
  opening: string | null;
  closing: string | null;
  edits: number;
  interrupted: boolean;
  rejected: boolean;
  /** It edits a file that the turn before had edited. */
  reworks: boolean;
  /** An edit puts back what one of the turn before had replaced. */
  undoes: boolean;
  /** From the end of the turn before to this prompt. */
  pauseSeconds: number;
}

/** The turns of each session in order, with the history that it copied. */
export async function readTurns(history: History, sessions: string[]): Promise<Map<string, Turn[]>> {
  const rows = await history.query<{ session: string; turns: string[] }>("pushback/turns", { sessions, ...READ_CHARS });
  return new Map(rows.map(({ session, turns }) => [session, turns.map((json): Turn => JSON.parse(json))]));
}
