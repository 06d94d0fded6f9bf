import type { History } from "../../history/history.ts";
import { readSessions } from "../../history/session-moments.ts";
import type { Moment } from "../../transcripts/moments/transcript.ts";

/** How much of the agent's messages is read. An admission comes first, and a question last. */
const READ_CHARS = 200;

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

const isEdit = (moment: Moment) => moment.kind === "call" && (moment.tool === "edit" || moment.tool === "write");
const isRejected = (moment: Moment) => moment.kind === "call" && moment.outcome === "rejected";

/** The turns among one session's moments, which are in order. */
export function turnsOf(moments: Moment[]): Turn[] {
  const runs: Moment[][] = [];
  for (const moment of moments) {
    const { kind } = moment;
    if (kind !== "prompt" && kind !== "message" && kind !== "interrupt" && !isEdit(moment) && !isRejected(moment))
      continue;
    if (kind === "prompt" || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(moment);
  }
  let before = { edited: new Set<unknown>(), replaced: new Set<unknown>(), endedMs: 0 };
  return runs.map((run, place) => {
    const prompt = run.find((moment) => moment.kind === "prompt");
    const messages = run.filter((moment) => moment.kind === "message");
    const calls = run.filter((moment) => moment.kind === "call");
    const edited = calls.flatMap((call) => (isEdit(call) ? (call.paths ?? null) : []));
    const startedMs = run.reduce((least, { time }) => Math.min(least, time), Infinity);
    const [first, last] = [messages[0]?.text, messages.at(-1)?.text];
    const turn = {
      ...{
        id: prompt?.id ?? null,
        text: prompt?.text ?? null,
        pasted: prompt?.pasted ?? null,
        via: prompt?.via ?? null,
      },
      // By whole characters, of which some take two places in a string.
      opening: first === undefined ? null : [...first.slice(0, 2 * READ_CHARS)].slice(0, READ_CHARS).join(""),
      closing: last === undefined ? null : [...last.slice(-2 * READ_CHARS)].slice(-READ_CHARS).join(""),
      edits: edited.length,
      interrupted: run.some(({ kind }) => kind === "interrupt"),
      rejected: run.some(isRejected),
      reworks: edited.some((paths) => before.edited.has(paths)),
      undoes: calls.some(({ editAfter }) => editAfter !== undefined && before.replaced.has(editAfter)),
      pauseSeconds: place === 0 ? 0 : Math.trunc((startedMs - before.endedMs) / 1000),
    };
    const endedMs = run.reduce((most, { time }) => Math.max(most, time), 0);
    before = { edited: new Set(edited), replaced: new Set(calls.map(({ editBefore }) => editBefore)), endedMs };
    return turn;
  });
}

/** The turns of each session in order, with the history that it copied. */
export async function readTurns(history: History, sessions: string[]): Promise<Map<string, Turn[]>> {
  const turns = new Map<string, Turn[]>();
  for await (const { id, moments } of readSessions(history, sessions)) turns.set(id, turnsOf(moments));
  return turns;
}
