import { closeSync, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { extname } from "node:path";
import { crc32 } from "node:zlib";
import { Gunzip } from "fflate";
import { Decompress } from "fzstd";
import { messageOf } from "../text/user-error.ts";
import { lineSplitter, MAX_LINE_BYTES, parseLine } from "./json-lines.ts";
import type { BrokenLine, Transcript } from "./moments/transcript.ts";
import { READERS } from "./readers/registry.ts";
import { type RowRouter, rowRouter } from "./row-router.ts";

const CHUNK_BYTES = 2 ** 20;
// A compressed chunk can unpack to a thousand times its size.
const COMPRESSED_CHUNK_BYTES = 2 ** 16;
/** By a file's ending. Node's own gunzip streams only asynchronously. */
const UNPACKERS: Record<string, typeof Gunzip | typeof Decompress> = { ".gz": Gunzip, ".zst": Decompress };
const MAX_DOCUMENT_BYTES = 256 * 2 ** 20;

/** How far a file was read, and how to tell later whether that part is unchanged. */
export interface Extent {
  bytes: number;
  fingerprint: string;
  modifiedMs: number;
}

export interface FileReading extends Extent {
  /** The file still begins with all that was read of it before. */
  grown: boolean;
  /** It may leave out what an earlier reading has, or the file has lost since. That stays stored. */
  addsToEarlier?: boolean;
  /** Undefined if the file is no agent's transcript. */
  transcript: Transcript | undefined;
  broken: BrokenLine[];
  brokenCount: number;
}

const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

/** Streams one file through the reader that recognises it. Unless `whole`, a reader may skip what was read `before`. */
export function readFile(path: string, before?: Extent, whole = true): FileReading {
  const descriptor = openSync(path, "r");
  try {
    // The agent may be writing: read no further than the size that will be remembered.
    const { size: bytes, mtimeMs: modifiedMs } = fstatSync(descriptor);
    const knownBytes = Math.min(before?.bytes ?? 0, bytes);
    const known = checksum(descriptor, 0, knownBytes, 0);
    // The time decides for a source of version 1, whose fingerprint covered only the file's ends.
    const isUntouched = before?.bytes === bytes && before.modifiedMs === modifiedMs && before.fingerprint.length > 10;
    const grown = isUntouched || (before?.bytes === knownBytes && before.fingerprint === String(known));
    const summed = { bytes: knownBytes, sum: known };
    const router = rowRouter({ path, modifiedMs });
    const name = path.toLowerCase();
    const document = READERS.find((reader) => reader.document && name.endsWith(reader.document.extension))?.document;
    if (document) readDocument(descriptor, bytes, document.rows, router);
    else readLines(descriptor, bytes, extname(name), router, grown && !whole ? knownBytes : 0, summed);
    const fingerprint = String(checksum(descriptor, summed.bytes, bytes, summed.sum));
    return { bytes, modifiedMs, fingerprint, grown, ...router.finish() };
  } finally {
    closeSync(descriptor);
  }
}

/** Carries the checksum `summed` on as it goes, which spares a second pass over the file. */
function readLines(
  descriptor: number,
  bytes: number,
  ending: string,
  router: RowRouter,
  knownBytes: number,
  summed: { bytes: number; sum: number },
): void {
  const Unpacker = UNPACKERS[ending];
  let knownLeft = Unpacker ? 0 : knownBytes;
  const splitter = lineSplitter((lineBytes, line, ended) => {
    knownLeft -= (lineBytes?.length ?? knownBytes) + 1;
    const { row, fault } = lineBytes ? parseLine(lineBytes) : { fault: `longer than ${MAX_LINE_BYTES / 2 ** 20} MB` };
    if (row !== undefined) router.row({ line, row, isKnown: knownLeft >= 0 });
    // A last line with no newline is still being written.
    else if (fault && (ended || !lineBytes)) router.broken({ line, reason: fault });
  });
  const unpacker =
    Unpacker &&
    new Unpacker((data: Uint8Array) => splitter.push(Buffer.from(data.buffer, data.byteOffset, data.length)));
  const step = unpacker ? COMPRESSED_CHUNK_BYTES : CHUNK_BYTES;
  let unpackFault: string | undefined;
  for (let offset = 0; offset < bytes && !router.isForeign() && !unpackFault; ) {
    const count = readSync(descriptor, buffer, 0, Math.min(step, bytes - offset), offset);
    if (count === 0) break;
    if (offset + count > summed.bytes) {
      summed.sum = crc32(buffer.subarray(summed.bytes - offset, count), summed.sum);
      summed.bytes = offset + count;
    }
    offset += count;
    if (!unpacker) splitter.push(buffer.subarray(0, count));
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
  const content = readFileSync(descriptor);
  const fault = faultOf(() => {
    for (const row of rowsOf(new TextDecoder("utf-8", { fatal: true }).decode(content))) router.row(row);
  });
  if (fault) router.damaged("is not a complete UTF-8 document");
}

function faultOf(work: () => void): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Continues the checksum `soFar` over these bytes of a file. */
function checksum(descriptor: number, from: number, to: number, soFar: number): number {
  let sum = soFar;
  for (let offset = from; offset < to; offset += CHUNK_BYTES) {
    const count = readSync(descriptor, buffer, 0, Math.min(CHUNK_BYTES, to - offset), offset);
    sum = crc32(buffer.subarray(0, count), sum);
  }
  return sum;
}
