import { cellsOf, graphemes, isPlain, widthOf } from "../../text/cells.ts";
import { terminalSafe } from "../../text/terminal-safe.ts";
import type { Action } from "../state/action.ts";

export type Tone = "dim" | "bold" | "accent" | "heading" | "good" | "bad" | "notable" | "selected";

/** A run of text in one style. It may come from a transcript: `clip` and `wrap` clean it, and all drawing goes through them. */
export interface Span {
  text: string;
  tone?: Tone;
  /** Makes it a figure, which the arrows select and Enter opens. */
  action?: Action;
}

const CODE_UNITS_PER_CELL = 6;
const BROKEN_WORD = / [^ \u2e80-\u9fff]{1,16}$/;

export function span(text: string, tone?: Tone): Span {
  return { text, tone };
}

export const dim = (text: string) => span(text, "dim");

export function spansWidth(spans: Span[]): number {
  return spans.reduce((sum, { text }) => sum + widthOf(text), 0);
}

/** The harmless graphemes of a text, as far as they could fill `cells`. Ink gives an invisible one a cell, so those go. */
export function visibleGraphemes(text: string, cells: number): string[] {
  const safe = terminalSafe(text.slice(0, (cells + 1) * CODE_UNITS_PER_CELL));
  return graphemes(safe).filter((grapheme) => grapheme === "\n" || cellsOf(grapheme) > 0);
}

/** One harmless line of at most `width` cells, ending in an ellipsis if it was cut. */
export function clip(spans: Span[], width: number): Span[] {
  if (spans.every(({ text }) => isPlain(text)) && spansWidth(spans) <= width) return spans;
  const parts = spans.map(({ text }) => {
    // One cell more than fits shows that it must be cut.
    const start = text.slice(0, width + 1);
    return isPlain(start) ? graphemes(start) : visibleGraphemes(text.replaceAll("\n", " "), width);
  });
  const whole = parts.flat().reduce((sum, grapheme) => sum + cellsOf(grapheme), 0) <= width;
  let room = whole ? width : width - 1;
  const clipped: Span[] = [];
  for (const [index, one] of spans.entries()) {
    let text = "";
    for (const grapheme of parts[index] ?? []) {
      room -= cellsOf(grapheme);
      if (room < 0) return width > 0 ? [...clipped, { ...one, text: `${atWordEnd(text, grapheme)}…` }] : [];
      text += grapheme === "\n" ? " " : grapheme;
    }
    clipped.push({ ...one, text });
  }
  return clipped;
}

/** Without its last word if `next` belongs to that. A word too long to give up is cut where it must be. */
function atWordEnd(text: string, next: string): string {
  const whole = /\s/.test(next) ? text : text.replace(BROKEN_WORD, "");
  return (2 * whole.length < text.length ? text : whole).replace(/[\s.,;:]{1,3}$/, "");
}

/** Like `clip`, padded to exactly `width` cells. */
export function cell(spans: Span[], width: number): Span[] {
  const clipped = clip(spans, width);
  return [...clipped, span(" ".repeat(Math.max(0, width - spansWidth(clipped))))];
}

/** One line with `right` at its far end. `left` is cut if both do not fit. */
export function apart(left: Span[], right: Span[], width: number): Span[] {
  return [...cell(left, width - spansWidth(right) - 1), span(" "), ...right];
}

/** The text cursor. It is a character, so that it shows without colour too. */
export const CARET = span("▏", "accent");

export function withCaret({ text, caret }: { text: string; caret: number }): Span[] {
  return [span(text.slice(0, caret)), CARET, span(text.slice(caret))];
}
