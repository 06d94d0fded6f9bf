import { jsonBytes } from "../text/json-bytes.ts";
import { codeOf, messageOf } from "../text/user-error.ts";
import type { Transcript } from "./moments/transcript.ts";
import { readDatabase } from "./read-database.ts";
import { type Extent, type FileReading, readFile } from "./read-file.ts";
import { isDatabaseName } from "./sqlite/database-file.ts";

const MOMENTS_PER_LIST = 2000;

export interface ReadJob {
  path: string;
  bytes: number;
  before?: Extent;
  /** Read again also what `before` covered. */
  whole?: boolean;
}

/** A transcript as it travels between threads. */
export interface PackedTranscript extends Omit<Transcript, "moments"> {
  /** JSON lists of moments: bytes are far cheaper to pass on than objects, and DuckDB reads them as they are. */
  moments: Uint8Array[];
}

/** What a reading thread worked out from one session. */
export interface OfSession {
  session: string;
}

export type ReadOutcome =
  | ({ status: "read"; transcript: PackedTranscript | undefined; signals?: OfSession[] } & Omit<
      FileReading,
      "transcript"
    >)
  | { status: "vanished" }
  | { status: "unreadable"; reason: string };

export async function runReadJob(
  { path, before, whole = false }: ReadJob,
  signalsIn?: (transcript: Transcript) => OfSession[],
): Promise<ReadOutcome> {
  try {
    const { transcript, ...reading } = isDatabaseName(path)
      ? await readDatabase(path, whole ? undefined : before)
      : readFile(path, before, whole);
    const signals = transcript && !reading.addsToEarlier ? signalsIn?.(transcript) : undefined;
    return { status: "read", ...reading, transcript: transcript && pack(transcript), signals };
  } catch (error) {
    return codeOf(error) === "ENOENT" ? { status: "vanished" } : { status: "unreadable", reason: messageOf(error) };
  }
}

function pack({ moments, ...transcript }: Transcript): PackedTranscript {
  const lists = Array.from({ length: Math.ceil(moments.length / MOMENTS_PER_LIST) }, (_, index) =>
    jsonBytes(moments.slice(index * MOMENTS_PER_LIST, (index + 1) * MOMENTS_PER_LIST)),
  );
  return { ...transcript, moments: lists };
}
