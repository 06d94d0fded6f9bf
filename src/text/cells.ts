import stringWidth from "string-width";

// string-width and wrap-ansi run Intl.Segmenter over all text that is not ASCII, which takes longer
// than a key press may. So it runs only where characters can join, and each grapheme is measured once.
const MAY_JOIN = /[\p{M}\p{Cf}\p{Emoji_Modifier}\p{Regional_Indicator}\u1100-\u11ff]/u;
const segmenter = new Intl.Segmenter();
const widths = new Map<string, number>();

/** Printable ASCII, and the lines and blocks that are drawn here: each is harmless and one cell wide. */
export const isPlain = (text: string) => /^[ -~–“”…·×\u2500-\u259f]*$/.test(text);

export function graphemes(text: string): string[] {
  if (isPlain(text)) return text.split("");
  return MAY_JOIN.test(text) ? Array.from(segmenter.segment(text), ({ segment }) => segment) : Array.from(text);
}

export function cellsOf(grapheme: string): number {
  if (grapheme >= " " && grapheme <= "~" && grapheme.length === 1) return 1;
  let width = widths.get(grapheme);
  if (width === undefined) {
    width = stringWidth(grapheme);
    widths.set(grapheme, width);
  }
  return width;
}

export function widthOf(text: string): number {
  return isPlain(text) ? text.length : graphemes(text).reduce((sum, grapheme) => sum + cellsOf(grapheme), 0);
}
