import { hash } from "node:crypto";
import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { Decompress } from "fzstd";
import { messageOf } from "../text/user-error.ts";
import { lineSplitter, MAX_LINE_BYTES, rowsOn } from "./json-lines.ts";
import type { BrokenLine, Transcript } from "./moments/transcript.ts";
import { READERS } from "./readers/registry.ts";
import { type RowRouter, rowRouter } from "./row-router.ts";

const CHUNK_BYTES = 2 ** 20;
// A compressed chunk can unpack to hundreds of times its size.
const COMPRESSED_CHUNK_BYTES = 2 ** 16;
const FINGERPRINT_END_BYTES = 4096;
const MAX_DOCUMENT_BYTES = 256 * 2 ** 20;

/** How far a file was read, and how to tell later whether that part is unchanged. */
export interface Extent {
  bytes: number;
  fingerprint: string;
}

export interface FileReading extends Extent {
  modifiedMs: number;
  /** The file still begins with all that was read of it before. */
  grown: boolean;
  /** Undefined if the file is no agent's transcript. */
  transcript: Transcript | undefined;
  broken: BrokenLine[];
  brokenCount: number;
}

const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

/** Streams one file through the reader that recognises it. */
export function readFile(path: string, before?: Extent): FileReading {
  const descriptor = openSync(path, "r");
  try {
    // The agent may be writing: read no further than the size that will be remembered.
    const { size: bytes, mtimeMs: modifiedMs } = fstatSync(descriptor);
    const router = rowRouter({ path, modifiedMs });
    const name = path.toLowerCase();
    const document = READERS.find((reader) => reader.document && name.endsWith(reader.document.extension))?.document;
    if (document) readDocument(descriptor, bytes, document.rows, router);
    else readLines(descriptor, bytes, name.endsWith(".zst"), router);
    const grown =
      before !== undefined && before.bytes <= bytes && fingerprint(descriptor, before.bytes) === before.fingerprint;
    return { bytes, modifiedMs, fingerprint: fingerprint(descriptor, bytes), grown, ...router.finish() };
  } finally {
    closeSync(descriptor);
  }
}

function readLines(descriptor: number, bytes: number, compressed: boolean, router: RowRouter): void {
  const splitter = lineSplitter((lineBytes, line, ended) => {
    const rows = lineBytes && rowsOn(lineBytes, router.isBulk);
    if (rows) for (const row of rows) router.row({ line, row });
    else if (!lineBytes) router.broken({ line, reason: `longer than ${MAX_LINE_BYTES / 2 ** 20} MB` });
    // A last line with no newline is still being written.
    else if (ended) router.broken({ line, reason: "not valid JSON" });
  });
  const unpacker = new Decompress((data) => splitter.push(Buffer.from(data.buffer, data.byteOffset, data.length)));
  const step = compressed ? COMPRESSED_CHUNK_BYTES : CHUNK_BYTES;
  let unpackFault: string | undefined;
  for (let offset = 0; offset < bytes && !router.isForeign() && !unpackFault; ) {
    const count = readSync(descriptor, buffer, 0, Math.min(step, bytes - offset), offset);
    if (count === 0) break;
    offset += count;
    if (!compressed) splitter.push(buffer.subarray(0, count));
    else unpackFault = faultOf(() => unpacker.push(Uint8Array.from(buffer.subarray(0, count)), offset === bytes));
  }
  splitter.end();
  if (unpackFault) router.damaged(`cannot be unpacked to its end: ${unpackFault}`);
}

function readDocument(
  descriptor: number,
  bytes: number,
  rowsOf: (text: string) => { line: number; row: unknown }[],
  router: RowRouter,
): void {
  if (bytes > MAX_DOCUMENT_BYTES) throw new Error(`it is one document of more than ${MAX_DOCUMENT_BYTES / 2 ** 20} MB`);
  const text = new TextDecoder().decode(readFileSync(descriptor));
  const fault = faultOf(() => {
    for (const row of rowsOf(text)) router.row(row);
  });
  if (fault) router.damaged("is not a complete document");
}

function faultOf(work: () => void): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function fingerprint(descriptor: number, bytes: number): string {
  const length = Math.min(bytes, FINGERPRINT_END_BYTES);
  const ends = Buffer.alloc(length * 2);
  readSync(descriptor, ends, 0, length, 0);
  readSync(descriptor, ends, length, length, bytes - length);
  return hash("sha1", ends);
}
