import { chunk } from "es-toolkit";
import type { Moment } from "../transcripts/moments/transcript.ts";
import type { History } from "./history.ts";

/** So that memory stays flat. */
const SESSIONS_AT_ONCE = 200;

/** As a reader gives it. `isCopy` marks history that counts in another session. */
export type OwnMoment = Moment & { isCopy?: boolean };

export interface SessionMoments {
  id: string;
  agent: string;
  /** The folder that it started in. */
  cwd?: string;
  /** In order. */
  moments: OwnMoment[];
}

/** Reads these sessions, or else all, back from the history. */
export async function* readSessions(history: History, ids?: string[]): AsyncGenerator<SessionMoments> {
  const all = async () =>
    (await history.sql<{ id: string }>("SELECT id FROM raw.sessions ORDER BY id")).map(({ id }) => id);
  for (const sessions of chunk(ids ?? (await all()), SESSIONS_AT_ONCE)) {
    type Row = { id: string; agent: string; cwd: string | null; moments: string };
    for (const { cwd, moments, ...session } of await history.query<Row>("history/session-moments", { sessions })) {
      const inOrder = (JSON.parse(moments) as OwnMoment[]).sort(
        (a, b) => a.position - b.position || (a.id < b.id ? -1 : 1),
      );
      yield { ...session, cwd: cwd ?? undefined, moments: inOrder };
    }
  }
}
