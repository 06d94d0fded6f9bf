import { isAscii } from "node:buffer";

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
