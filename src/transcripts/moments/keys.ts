import { shortId } from "../../text/short-id.ts";

const MIN_LONG_ID_CHARS = 20;
const DRAWN_RUN = /[A-Za-z\d]{12}/;
const PADDING = /(.)\1{7}/;

/** Local models and scripts number their rows from 1 in every session. A long id, with its row's time, is unique. */
export function isLongId(id: string | undefined): id is string {
  return id !== undefined && id.length >= MIN_LONG_ID_CHARS;
}

/** Whether an id looks drawn at random. Length does not tell: a proxy may give every response `msg_00000000000000000001`. */
export function isRandomId(id: string | undefined): id is string {
  return isLongId(id) && DRAWN_RUN.test(id) && !PADDING.test(id);
}

/** The id of a moment whose row id alone may recur in other sessions. */
export function timedId(id: string, timeMs: number): string {
  return shortId(id, timeMs);
}

/** For rows with no id: makes equal keys differ, by how often each came before. */
export function occurrences(): (key: string) => number {
  const seen = new Map<string, number>();
  return (key) => {
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return count;
  };
}

const PLAN_CHARS = 300;

/** Recognises a plan in the session that it is handed to, where other text may follow it. */
export function planHashes(plan: string): string[] {
  const opening = plan
    .slice(0, PLAN_CHARS * 4)
    .replace(/\s+/g, " ")
    .trim();
  const beforeNotes = opening.split(" If you need specific details")[0] ?? "";
  return beforeNotes.length < 40 ? [] : [shortId(beforeNotes.slice(0, PLAN_CHARS))];
}
