const MAX_JOINED_ROWS = 8;

/** The values on one line of a JSONL file: none on a blank line, and undefined if it is broken. */
export function jsonLine(text: string, joined = 1): unknown[] | undefined {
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
