import { takeWhile } from "es-toolkit";
import { cellsOf, graphemes, widthOf } from "./cells.ts";
import { oneLine } from "./terminal-safe.ts";

// Measuring width is slow, so a long text is first cut to more code units than could ever fit.
const CODE_UNITS_PER_COLUMN = 8;

/** Foreign text as one harmless line of at most `columns` terminal cells. */
export function fit(text: string, columns: number): string {
  const width = Math.max(1, columns);
  const line = oneLine(text.slice(0, 200 + width * CODE_UNITS_PER_COLUMN));
  if (widthOf(line) <= width) return line;
  let room = width - 1;
  const kept = takeWhile(graphemes(line), (grapheme) => {
    room -= cellsOf(grapheme);
    return room >= 0;
  });
  return `${kept.join("")}…`;
}

/** The most that is given up to end on a whole word. Text without spaces is cut where it must be. */
const MAX_WORD_CHARS = 20;

/** Like `fit`, for prose: it ends after a whole word, and not on a code span's opening backtick. */
export function fitWords(text: string, columns: number): string {
  const cut = fit(text, columns);
  if (cut === fit(text, 2 * columns + 2)) return cut;
  const kept = cut.slice(0, -1);
  const isInCode = kept.split("`").length % 2 === 0;
  const wordEnd = fit(text, columns + 2)[kept.length] === " " ? kept.length : kept.lastIndexOf(" ");
  const least = Math.max(kept.length - MAX_WORD_CHARS, kept.length / 2);
  const end = [isInCode ? kept.lastIndexOf("`") : -1, wordEnd].find((at) => at >= least);
  return end === undefined ? cut : `${kept.slice(0, end).replace(/[\s,;:.]+$/, "")}…`;
}
