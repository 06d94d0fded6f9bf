import { stripVTControlCharacters } from "node:util";
import Table from "cli-table3";
import { chunk, sumBy } from "es-toolkit";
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

export interface ColumnNeed {
  /** The width of its widest text. */
  width: number;
  /** It may be cut to this. By default it is never cut. */
  least?: number;
  /** Minor columns give way before it is cut below this. */
  wanted?: number;
  /** Where room is short, `minor` columns are left out, and after them the `major` ones. Others always stay. */
  rank?: "minor" | "major";
}

/** The width of each column in `room` cells, zero for one that is left out. The widest are cut first. */
export function fitColumns(columns: ColumnNeed[], room: number): number[] {
  const shown = new Set(columns.filter(({ width }) => width > 0));
  const total = (widthAs: (column: ColumnNeed) => number) =>
    sumBy([...shown], (column) => widthAs(column) + COLUMN_GAP.length) - COLUMN_GAP.length;
  const cutTo =
    (cap: number) =>
    ({ width, least = width }: ColumnNeed) =>
      Math.min(width, Math.max(least, cap));
  const asWanted = (column: ColumnNeed) => cutTo(column.wanted ?? 0)(column);

  for (const column of columns.toReversed())
    if (column.rank === "minor" && total(asWanted) > room) shown.delete(column);
  for (const column of columns.toReversed()) if (column.rank && total(cutTo(0)) > room) shown.delete(column);
  let cap = Math.min(room, Math.max(0, ...columns.map(({ width }) => width)));
  while (cap > 0 && total(cutTo(cap)) > room) cap--;
  return columns.map((column) => (shown.has(column) ? cutTo(cap)(column) : 0));
}
