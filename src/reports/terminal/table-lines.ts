import chalk from "chalk";
import { isPlain, widthOf } from "../../text/cells.ts";
import { fitWords } from "../../text/fit.ts";
import { type ColumnNeed, fitColumns, plainTable } from "../../text/plain-table.ts";
import { type Cell, isTrend, type Table } from "../layout/table.ts";
import { sparkline } from "./sparkline.ts";

const INDENT = "  ";
const NAME_ROOM = 16;
const LEAST_NAME_ROOM = 8;

/** Tables of the same shape share their widths, so that a section reads as one grid. */
function shownColumns(table: Table, section: Table[], room: number) {
  const alike = section.filter((other) => other.columns.length === table.columns.length);
  const widths = fitColumns(columnNeeds(table, alike, room), room - INDENT.length);
  return table.columns
    .map(({ left }, index) => ({ index, width: widths[index] ?? 0, right: index > 0 && !left }))
    .filter(({ width }) => width > 0);
}

export const drawsTrend = (table: Table, section: Table[], room: number) =>
  hasTrendIn(table, shownColumns(table, section, room));

export const hasTrendIn = ({ rows }: Table, columns: { index: number }[]) =>
  columns.some(({ index }) => rows.some((row) => isTrend(row[index]?.trend ?? [])));

export function tableLines(table: Table, section: Table[], room: number): string[] {
  const shown = shownColumns(table, section, room);
  const rows = withHeader(table).map((row) => shown.map(({ index, width }) => drawn(row[index], width)));
  const quoted = (quote: string) => chalk.dim(`${INDENT}${INDENT}“${fitWords(quote, room - 2 * INDENT.length - 2)}”`);
  return plainTable(rows, shown).flatMap((line, index) => [
    INDENT + line,
    ...(table.rows[index - 1]?.[0]?.quotes ?? []).map(quoted),
  ]);
}

/** The first column, a name, is the only one that may be cut. */
export function columnNeeds({ columns, nameRoom = NAME_ROOM }: Table, tables: Table[], room: number): ColumnNeed[] {
  const rows = tables.flatMap(withHeader);
  return columns.map(({ minor }, index) => {
    const width = rows.reduce((widest, row) => Math.max(widest, widthOf(fitted(row[index], room))), 0);
    if (index === 0) return { width: Math.max(1, width), least: LEAST_NAME_ROOM, wanted: nameRoom };
    return { width, rank: minor ? "minor" : "major" };
  });
}

function withHeader({ columns, rows }: Table): Cell[][] {
  return [columns.map(({ title }) => ({ text: title, quiet: true })), ...rows];
}

export function cellText({ text, trend }: Cell): string {
  if (!trend) return text;
  return isTrend(trend) ? sparkline(trend) : "";
}

function fitted(cell: Cell | undefined, room: number): string {
  const whole = cell ? cellText(cell) : "";
  return whole.length <= room && isPlain(whole) ? whole : fitWords(whole, room);
}

function drawn(cell: Cell | undefined, room: number): string {
  const text = fitted(cell, room);
  if (cell?.trend) return chalk.cyan(text);
  return cell?.quiet ? chalk.dim(text) : text;
}
