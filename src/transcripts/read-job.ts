import { codeOf, messageOf } from "../text/user-error.ts";
import { type Extent, type FileReading, readFile } from "./read-file.ts";
import type { Transcript } from "./transcript.ts";

const MOMENTS_PER_LIST = 2000;

export interface ReadJob {
  path: string;
  bytes: number;
  before?: Extent;
}

/** A transcript as it travels between threads. */
export interface PackedTranscript extends Omit<Transcript, "moments"> {
  /** JSON lists of moments: a string is far cheaper to pass on than its objects, and DuckDB reads it as it is. */
  moments: string[];
}

export type ReadOutcome =
  | ({ status: "read"; transcript: PackedTranscript | undefined } & Omit<FileReading, "transcript">)
  | { status: "vanished" }
  | { status: "unreadable"; reason: string };

export function runReadJob({ path, before }: ReadJob): ReadOutcome {
  try {
    const { transcript, ...reading } = readFile(path, before);
    return { status: "read", ...reading, transcript: transcript && pack(transcript) };
  } catch (error) {
    return codeOf(error) === "ENOENT" ? { status: "vanished" } : { status: "unreadable", reason: messageOf(error) };
  }
}

function pack({ moments, ...transcript }: Transcript): PackedTranscript {
  // Times can step backwards. A position never does, and still orders a session that spans files.
  let position = 0;
  for (const moment of moments) {
    position = Math.max(position + 1, moment.time * 1000);
    Object.assign(moment, { position });
  }
  const lists = Array.from({ length: Math.ceil(moments.length / MOMENTS_PER_LIST) }, (_, index) =>
    JSON.stringify(moments.slice(index * MOMENTS_PER_LIST, (index + 1) * MOMENTS_PER_LIST)),
  );
  return { ...transcript, moments: lists };
}
