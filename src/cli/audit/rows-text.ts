import chalk from "chalk";
import type { Selected } from "../../audit/sql/run-select.ts";
import { widthOf } from "../../text/cells.ts";
import { fit } from "../../text/fit.ts";
import { COLUMN_GAP, fitColumns, plainTable } from "../../text/plain-table.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";

const NARROWEST_COLUMN = 6;
/** One long text should not pad every other row to its length. */
const WIDEST_MEASURED = 120;

/** A query's result as a table. The widest columns are cut until it fits `room`, which is infinite in a pipe. */
export function rowsText({ columns, rows, cut }: Selected, room: number): string {
  const texts = [columns, ...rows].map((row) =>
    row.map((value) => oneLine(typeof value === "string" ? value : JSON.stringify(value))),
  );
  const needs = columns.map((_, index) => ({
    width: Math.max(1, ...texts.map((row) => widthOf(fit(row[index] ?? "", Math.min(room, WIDEST_MEASURED))))),
    least: NARROWEST_COLUMN,
  }));
  const layout = fitColumns(needs, room).map((width, index) => ({
    width,
    right: rows.every((row) => row[index] === null || typeof row[index] === "number"),
  }));
  const fitted = texts.map((row) => row.map((text, index) => fit(text, layout[index]?.width ?? 1)));
  const [header = "", ...lines] = plainTable(fitted, layout).map((line, index) => {
    // In a pipe nothing is cut, so a row with a longer text is not aligned.
    const whole = texts[index] ?? [];
    const isCut = whole.some((text, column) => text !== fitted[index]?.[column]);
    return isCut && !Number.isFinite(room) ? whole.join(COLUMN_GAP) : line;
  });
  const count = cut ? `The first ${rows.length} rows; --json and --out give all.` : plural(rows.length, "row");
  return [chalk.bold(header), ...lines, chalk.dim(count)].join("\n");
}
