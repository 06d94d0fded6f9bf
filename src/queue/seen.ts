// Which candidates the person has been shown, so that the queue can mark the others as new.
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import type { Candidate } from "../mining/candidate.ts";
import { parseObject } from "../text/parse-object.ts";
import { shortId } from "../text/short-id.ts";

const seenSchema = z.object({ version: z.literal(1), keys: z.array(z.string()) });
const fileOf = (store: Store) => join(store.state, "seen.json");

/** A candidate's id can change as it grows, and its first evidence then stays. One that was put off is news again. */
export function seenKeys({ id, kind, evidence, putOffAt = "" }: Candidate): string[] {
  const origin =
    evidence.length > 1 && kind !== "tag"
      ? [shortId(kind, putOffAt, ...evidence.slice(0, 2).map((one) => one.id))]
      : [];
  return [shortId(id, putOffAt), ...origin];
}

export function isUnseen(candidate: Candidate, seen: Set<string>): boolean {
  return !seenKeys(candidate).some((key) => seen.has(key));
}

/** Undefined if the person has never looked. */
export function readSeen(store: Store): Set<string> | undefined {
  const { data } = seenSchema.safeParse(parseObject(readText(fileOf(store)) ?? ""));
  return data && new Set(data.keys);
}

export function markSeen(store: Store, keys: string[]): void {
  const seen = readSeen(store);
  if (seen && keys.every((key) => seen.has(key))) return;
  try {
    const text = JSON.stringify({ version: 1, keys: [...new Set([...(seen ?? []), ...keys])] });
    writeFileAtomic.sync(fileOf(store), text, { mode: PRIVATE_FILE });
  } catch {
    // A store that cannot be written can still be listed.
  }
}
