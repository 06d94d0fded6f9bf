import { isUtf8 } from "node:buffer";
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

/** The value on one line of a JSONL file, or what is wrong with the line. A blank line has neither. */
export function parseLine(bytes: Buffer): { row?: unknown; fault?: string } {
  let text = bytes.toString();
  // Decoding puts this character for each bad byte. Nearly all lines lack it, and need no second look.
  if (text.includes("\ufffd") && !isUtf8(bytes)) return { fault: "not UTF-8" };
  // A BOM opens some files, and a crash can leave NUL bytes before a good row.
  if (!text.startsWith("{")) text = text.replace(/^[\s\0]+/, "");
  try {
    return text ? { row: JSON.parse(text) } : {};
  } catch {
    return { fault: "not valid JSON" };
  }
}
