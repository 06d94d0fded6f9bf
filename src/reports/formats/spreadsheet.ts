import { stringify } from "csv-stringify/sync";
import { terminalSafe } from "../../text/terminal-safe.ts";

/** CSV in which text stays text: a cell that a spreadsheet would run as a formula starts with an apostrophe. */
export function csvLines(rows: unknown[][]): string {
  return stringify(rows, {
    cast: { string: asText, boolean: String, object: (value) => asText(JSON.stringify(value)) },
  });
}

// The library's own `escape_formulas` also marks negative numbers, and misses a formula after white space.
function asText(text: string): string {
  return terminalSafe(text).replace(/^(?=\s*[-+=@－＋＝＠])/, "'");
}
