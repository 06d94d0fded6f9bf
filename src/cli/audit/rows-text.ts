import chalk from "chalk";
import type { Selected } from "../../audit/sql/run-select.ts";
import { widthOf } from "../../text/cells.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";

const GAP = "  ";
const NARROWEST_COLUMN = 6;
/** One long text should not pad every other row to its length. */
const WIDEST_MEASURED = 120;

/** A query's result as a table. The widest columns are cut until it fits the room, unless that is endless. */
export function rowsText({ columns, rows, cut }: Selected, room: number): string {
  const texts = [columns, ...rows].map((row) =>
    row.map((value) => oneLine(typeof value === "string" ? value : JSON.stringify(value))),
  );
  const natural = columns.map((_, index) =>
    Math.max(...texts.map((row) => widthOf(fit(row[index] ?? "", Math.min(room, WIDEST_MEASURED))))),
  );
  const cap = widestThatFits(natural, room - GAP.length * (columns.length - 1));
  const numeric = columns.map((_, index) => rows.every((row) => row[index] === null || typeof row[index] === "number"));
  function cell(whole: string, index: number): string {
    const width = Math.min(natural[index] ?? 0, cap);
    const text = fit(whole, width);
    const padding = " ".repeat(Math.max(0, width - widthOf(text)));
    if (numeric[index]) return padding + text;
    return (Number.isFinite(room) ? text : whole) + padding;
  }
  const [header = "", ...lines] = texts.map((row) => row.map(cell).join(GAP).trimEnd());
  const count = cut ? `The first ${rows.length} rows; --json and --out give all.` : plural(rows.length, "row");
  return [chalk.bold(header), ...lines, chalk.dim(count)].join("\n");
}

function widestThatFits(widths: number[], room: number): number {
  let left = room;
  for (const [index, width] of widths.toSorted((one, other) => one - other).entries()) {
    const share = Math.floor(left / (widths.length - index));
    if (width > share) return Math.max(NARROWEST_COLUMN, share);
    left -= width;
  }
  return Number.POSITIVE_INFINITY;
}
