import { isAscii } from "node:buffer";
export const MAX_LINE_BYTES = 64 * 2 ** 20;

const LF = 0x0a;

/** `bytes` is undefined for a line over the limit. `ended` is false for a last line with no newline. */
export type OnLine = (bytes: Buffer | undefined, line: number, ended: boolean) => void;

/**
 * Splits bytes on LF alone: `readline` also splits on U+2028, which JSON allows inside a string.
 * A line over the limit is passed over without being held.
 */
export function lineSplitter(onLine: OnLine, maxBytes = MAX_LINE_BYTES) {
  let pieces: Buffer[] = [];
  let pendingBytes = 0;
  let line = 0;

  // The CR of a CRLF does not count against the limit.
  const fits = (bytes: number) => bytes <= maxBytes + 1;

  function hold(piece: Buffer): void {
    pendingBytes += piece.length;
    // The caller reuses its buffer, so a piece is copied.
    if (fits(pendingBytes)) pieces.push(Buffer.from(piece));
    else pieces = [];
  }

  function flush(ended: boolean): void {
    const bytes = fits(pendingBytes) ? Buffer.concat(pieces) : undefined;
    pieces = [];
    pendingBytes = 0;
    onLine(bytes, ++line, ended);
  }

  return {
    push(chunk: Buffer): void {
      let start = 0;
      for (let end = chunk.indexOf(LF); end >= 0; end = chunk.indexOf(LF, start)) {
        if (pendingBytes === 0 && fits(end - start)) onLine(chunk.subarray(start, end), ++line, true);
        else {
          hold(chunk.subarray(start, end));
          flush(true);
        }
        start = end + 1;
      }
      if (start < chunk.length) hold(chunk.subarray(start));
    },
    end(): void {
      if (pendingBytes > 0) flush(false);
    },
  };
}

const MAX_JOINED_ROWS = 8;
/** A shorter line is more often conversation than tool output, and would have to be parsed twice. */
const MIN_BULK_BYTES = 3000;

/** The values on one line of a JSONL file: none on a blank line, and undefined if it is broken. */
export function rowsOn(bytes: Buffer, isBulk: (row: unknown) => boolean): unknown[] | undefined {
  if (bytes.length >= MIN_BULK_BYTES) {
    // Read as Latin-1, UTF-8 keeps its JSON structure and its ASCII.
    const rows = jsonLine(bytes.toString("latin1"));
    if (rows?.every(isBulk) || isAscii(bytes)) return rows;
  }
  return jsonLine(bytes.toString());
}

function jsonLine(text: string, joined = 1): unknown[] | undefined {
  try {
    return [JSON.parse(text)];
  } catch (error) {
    // A BOM opens some files, and a crash can leave NUL bytes before a good row.
    const trimmed = text.replace(/^[\s\0]+/, "");
    if (trimmed === "") return [];
    if (trimmed !== text) return jsonLine(trimmed, joined);
    // Two writers can put two rows on one line. The parser says where the first one ends.
    const end = Number(/after JSON at position (\d+)/.exec(String(error))?.[1]);
    const rest = end && joined < MAX_JOINED_ROWS ? jsonLine(text.slice(end), joined + 1) : undefined;
    return rest && [JSON.parse(text.slice(0, end)), ...rest];
  }
}
