import { shortId } from "../../text/short-id.ts";

const MIN_UNIQUE_ID_CHARS = 20;

/** Local models and scripts number their rows, calls and responses from 1 in every session. */
export function isUniqueId(id: string | undefined): id is string {
  return id !== undefined && id.length >= MIN_UNIQUE_ID_CHARS;
}

/** An id that holds across sessions: a short one needs a `scope`, which must be the same in every copy. */
export function uniqueId(id: string | undefined, scope: string): string {
  return isUniqueId(id) ? id : `${scope} ${id}`;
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
