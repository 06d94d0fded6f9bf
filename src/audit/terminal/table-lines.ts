import chalk from "chalk";
import stringWidth from "string-width";
import { fit } from "../../text/fit.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Cell, Column, Table } from "../layout/table.ts";
import type { Figure } from "../selector.ts";
import { sparkline } from "./sparkline.ts";

export interface AuditLine {
  /** Safe to print, coloured, and no wider than asked. */
  text: string;
  /** The main one first. */
  figures: (Figure & { label: string })[];
}

const INDENT = "  ";
const GAP = "  ";
/** Minor columns go until a row's name has this much room, or all that it needs. */
const NAME_COLUMNS = 30;
const FEWEST_NAME_COLUMNS = 8;

/** Tables of the same shape share their widths, so that a section reads as one grid. */
export function tableLines(table: Table, section: Table[], columns: number): AuditLine[] {
  const widths = widthsOf(
    section.filter((other) => other.columns.length === table.columns.length),
    columns,
  );
  function line(cells: Cell[]): string {
    const drawn = table.columns.flatMap((column, index) => {
      const [cell, width] = [cells[index], widths[index]];
      return cell && width ? (index > 0 ? GAP : INDENT) + draw(cell, width, index === 0 || column.left) : [];
    });
    return drawn.join("").trimEnd();
  }
  const header = table.columns.map(({ title }) => ({ text: title, quiet: true }));
  return [
    { text: line(header), figures: [] },
    ...table.rows.map((row) => ({ text: line(row), figures: figuresOf(row, table.columns) })),
  ];
}

/** A column that is left out has the width zero. */
function widthsOf(tables: Table[], room: number): number[] {
  const columns = tables[0]?.columns ?? [];
  const texts = tables.flatMap((table) => [
    table.columns.map(({ title }) => title),
    ...table.rows.map((row) => row.map(cellText)),
  ]);
  const [name = 0, ...widths] = columns.map((_, index) =>
    texts.reduce((widest, row) => Math.max(widest, stringWidth(fit(row[index] ?? "", room))), 0),
  );
  const left = () => room - INDENT.length - widths.reduce((sum, width) => sum + (width && width + GAP.length), 0);
  const lastShown = (minor: boolean) =>
    widths.findLastIndex((width, index) => width > 0 && (!minor || columns[index + 1]?.minor));
  const trendsOnly = tables.some(({ rows }) => rows.some((row) => row.some(({ trend }) => trend)));
  const wanted = Math.min(name, trendsOnly ? NAME_COLUMNS / 2 : NAME_COLUMNS);
  while (left() < wanted && lastShown(true) >= 0) widths[lastShown(true)] = 0;
  while (left() < Math.min(name, FEWEST_NAME_COLUMNS) && lastShown(false) >= 0) widths[lastShown(false)] = 0;
  return [Math.max(1, Math.min(name, left())), ...widths];
}

export function cellText({ text, trend }: Cell): string {
  if (!trend) return text;
  return trend.filter((value) => value !== null).length > 1 ? sparkline(trend) : "";
}

function draw(cell: Cell, width: number, left = false): string {
  const text = fit(cellText(cell), width);
  const padding = " ".repeat(width - stringWidth(text));
  const styled = cell.trend ? chalk.cyan(text) : cell.quiet ? chalk.dim(text) : text;
  return left ? styled + padding : padding + styled;
}

function figuresOf(row: Cell[], columns: Column[]): AuditLine["figures"] {
  const name = oneLine(row[0]?.text ?? "");
  const figures = row.flatMap(({ figure }, index) =>
    figure ? { label: `${name}: ${columns[index]?.title}`, count: figure.count, open: figure.open } : [],
  );
  // In a row of rates, the pushback is what one wants to read, not every prompt.
  const isRate = ({ label }: { label: string }) =>
    Number(row.some(({ trend }) => trend) && label.endsWith(": pushback"));
  return figures.sort((one, other) => isRate(other) - isRate(one));
}
