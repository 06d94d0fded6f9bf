import { uniqBy } from "es-toolkit";
import { shortId } from "../text/short-id.ts";
import type { Conversation, EachRow } from "./moments/reader.ts";
import { Recorder } from "./moments/recorder.ts";
import type { BrokenLine } from "./moments/transcript.ts";
import type { Extent, FileReading } from "./read-file.ts";
import { DATABASE_READERS } from "./readers/registry.ts";
import { MAX_LISTED_BROKEN_LINES } from "./row-router.ts";
import { databaseExtent } from "./sqlite/database-file.ts";
import { BusyError, openSqlite } from "./sqlite/sqlite.ts";

/** Reads the conversations that have changed since `before`, whose fingerprint lists a hash of each one's state. */
export async function readDatabase(path: string, before?: Extent): Promise<FileReading> {
  const reading = { ...databaseExtent(path), grown: true, addsToEarlier: true };
  const database = await openSqlite(path);
  try {
    for (const { agent, conversations } of DATABASE_READERS) {
      const all = conversations(database, path);
      if (all)
        return { ...reading, ...readChanged(agent, all, new Set(before?.fingerprint.split(" ")), reading.modifiedMs) };
    }
    return { ...reading, fingerprint: "", transcript: undefined, broken: [], brokenCount: 0 };
  } finally {
    database.close();
  }
}

function readChanged(agent: string, conversations: Conversation[], known: Set<string>, modifiedMs: number) {
  const states: string[] = [];
  const broken: BrokenLine[] = [];
  const parts = conversations.flatMap((conversation) => {
    const state = shortId(conversation.id, JSON.stringify(conversation.stamp));
    const part = known.has(state) ? undefined : readConversation(agent, conversation, modifiedMs);
    // One with a fault is read again next time, so that the fault stays counted.
    if (!part?.broken.length && !part?.drift) states.push(state);
    for (const line of part?.broken ?? []) broken.push(line);
    return part ?? [];
  });
  // A source holds each moment once. What a fork has copied stays with its original.
  const all = parts.flatMap((part) => part.moments);
  const originalsFirst = all.toSorted((a, b) => Number(a.copied) - Number(b.copied) || a.time - b.time);
  const originals = new Set(uniqBy(originalsFirst, ({ id }) => id));
  const moments = all.filter((moment) => originals.has(moment));
  const sessions = parts.flatMap((part) => part.sessions);
  return {
    fingerprint: states.join(" "),
    transcript: { agent, sessions, moments, drift: parts.some((part) => part.drift), undated: false },
    broken: broken.slice(0, MAX_LISTED_BROKEN_LINES),
    brokenCount: broken.length,
  };
}

/** A moment's line is the number of its row within the conversation. */
function readConversation(agent: string, { id, read }: Conversation, modifiedMs: number) {
  const recorder = new Recorder(agent);
  Object.assign(recorder.session, { id, form: "database" });
  const broken: BrokenLine[] = [];
  function guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof BusyError) throw error;
      broken.push({ line: recorder.line, reason: "a row of an unexpected shape" });
    }
  }
  const each: EachRow = (rows, readRow) => {
    for (const row of rows) guarded(() => readRow(row));
  };
  guarded(() => read(recorder, each));
  return { ...recorder.finish(modifiedMs), broken };
}
