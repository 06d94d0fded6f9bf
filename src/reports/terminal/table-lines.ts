import chalk from "chalk";
import { isPlain, widthOf } from "../../text/cells.ts";
import { fit } from "../../text/fit.ts";
import { type Cell, type Column, isTrend, type Table } from "../layout/table.ts";
import { sparkline } from "./sparkline.ts";

const GAP = "  ";
const NAME_ROOM = 16;
const LEAST_NAME_ROOM = 8;

/** Tables of the same shape share their widths, so that a section reads as one grid. */
export function tableLines(table: Table, section: Table[], room: number): string[] {
  const alike = section.filter((other) => other.columns.length === table.columns.length);
  const widths = widthsOf(table, alike, room);
  function line(cells: Cell[]): string {
    const drawn = cells.map((cell, index) => {
      const width = widths[index];
      return width ? GAP + draw(cell, width, index === 0 || table.columns[index]?.left) : "";
    });
    return drawn.join("").trimEnd();
  }
  return [headerOf(table), ...table.rows].map(line);
}

function headerOf({ columns }: Table): Cell[] {
  return columns.map(({ title }) => ({ text: title, quiet: true }));
}

/** Where room is short, minor columns get the width zero, and after them any, from the right. */
function widthsOf({ columns, nameRoom = NAME_ROOM }: Table, tables: Table[], room: number): number[] {
  const rows = tables.flatMap((table) => [headerOf(table), ...table.rows]);
  const [name = 0, ...widths] = columns.map((_, index) =>
    rows.reduce((widest, { [index]: cell }) => Math.max(widest, cell ? measured(cell, room).width : 0), 0),
  );
  const left = () => widths.reduce((rest, width) => rest - (width && width + GAP.length), room - GAP.length);
  function dropUntil(wanted: number, mayGo: (column?: Column) => boolean | undefined) {
    for (let index = widths.length - 1; index >= 0 && left() < Math.min(name, wanted); index--) {
      if (mayGo(columns[index + 1])) widths[index] = 0;
    }
  }
  dropUntil(nameRoom, (column) => column?.minor);
  dropUntil(LEAST_NAME_ROOM, () => true);
  return [Math.max(1, Math.min(name, left())), ...widths];
}

export function cellText({ text, trend }: Cell): string {
  if (!trend) return text;
  return isTrend(trend) ? sparkline(trend) : "";
}

function measured(cell: Cell, room: number): { text: string; width: number } {
  const whole = cellText(cell);
  if (whole.length <= room && isPlain(whole)) return { text: whole, width: whole.length };
  const text = fit(whole, room);
  return { text, width: widthOf(text) };
}

function draw(cell: Cell, room: number, left = false): string {
  const { text, width } = measured(cell, room);
  const padding = " ".repeat(Math.max(0, room - width));
  const styled = cell.trend ? chalk.cyan(text) : cell.quiet ? chalk.dim(text) : text;
  return left ? styled + padding : padding + styled;
}
