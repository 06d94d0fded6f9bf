import { stripVTControlCharacters } from "node:util";
import Table from "cli-table3";
import { chunk } from "es-toolkit";
import { widthOf } from "./cells.ts";

export const COLUMN_GAP = "  ";

const EDGES = ["top", "bottom"].flatMap((edge) => [edge, `${edge}-mid`, `${edge}-left`, `${edge}-right`]);
const BORDERS = [...EDGES, "left", "left-mid", "mid", "mid-mid", "right", "right-mid"];
const CHARS = { ...Object.fromEntries(BORDERS.map((name) => [name, ""])), middle: COLUMN_GAP };
// cli-table3 takes time by the square of the rows.
const ROWS_AT_ONCE = 25;

export interface PlainColumn {
  /** In terminal cells. Cut a longer text with `fit` first. By default the column is as wide as its widest text. */
  width?: number;
  right?: boolean;
}

/** Rows as aligned lines with no borders. Each text is one harmless line already, and may be coloured. */
export function plainTable(rows: string[][], columns: PlainColumn[] = []): string[] {
  const widths = (rows[0] ?? []).map(
    (_, index) => columns[index]?.width ?? rows.reduce((most, row) => Math.max(most, shownWidth(row[index] ?? "")), 1),
  );
  return chunk(rows, ROWS_AT_ONCE).flatMap((some) => {
    const table = new Table({
      chars: CHARS,
      style: { "padding-left": 0, "padding-right": 0, border: [], head: [] },
      colWidths: widths,
      colAligns: widths.map((_, index) => (columns[index]?.right ? "right" : "left")),
    });
    table.push(...some);
    return table
      .toString()
      .split("\n")
      .map((line) => line.trimEnd());
  });
}

const shownWidth = (text: string) => widthOf(stripVTControlCharacters(text));
