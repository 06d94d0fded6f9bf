import cliTruncate from "cli-truncate";
import { widthOf } from "./cells.ts";
import { oneLine } from "./terminal-safe.ts";

// Measuring width is slow, so a long text is first cut to more code units than could ever fit.
const CODE_UNITS_PER_COLUMN = 8;

/** Foreign text as one harmless line of at most `columns` terminal cells. */
export function fit(text: string, columns: number): string {
  const width = Math.max(1, columns);
  const line = oneLine(text.slice(0, 200 + width * CODE_UNITS_PER_COLUMN));
  if (widthOf(line) <= width) return line;
  const cut = cliTruncate(line, width);
  // A cut that falls inside a wide character leaves one cell too many.
  return widthOf(cut) > width ? cliTruncate(line, width - 1) : cut;
}
