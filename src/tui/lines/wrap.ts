import { cellsOf } from "../../text/cells.ts";
import { clip, dim, type Span, visibleGraphemes } from "./span.ts";

const MAX_LINES = 400;

interface Letter {
  text: string;
  of: Span;
}

// Not wrap-ansi: it takes 15 to 30 ms for a long prompt, ten times as long as this, and a key press has 50 in all.
/** Harmless lines of at most `width` cells, broken at spaces and after wide characters. An ellipsis marks a cut. */
export function wrap(spans: Span[], width: number, maxLines = MAX_LINES): Span[][] {
  if (maxLines === 1) return [clip(spans, width)];
  const letters = spans.flatMap((of) =>
    visibleGraphemes(of.text, Math.ceil((width * maxLines) / 2)).map((text) => ({ text, of })),
  );
  const lines: Span[][] = [];
  let start = 0;
  while (start < letters.length && lines.length < maxLines) {
    const end = lineEnd(letters, start, width);
    lines.push(joined(letters.slice(start, end)));
    start = /[ \n]/.test(letters[end]?.text ?? "") ? end + 1 : end;
  }
  if (start < letters.length) lines.push(clip([...(lines.pop() ?? []), dim(" …")], width));
  return lines;
}

function lineEnd(letters: Letter[], start: number, width: number): number {
  let used = 0;
  let lastBreak = start;
  // A figure that can be opened is kept on one line if there is a break before it.
  let cleanBreak = start;
  for (let index = start; index < letters.length; index++) {
    const text = letters[index]?.text ?? "";
    if (text === "\n") return index;
    // A break in the first third would leave a stub above a long path, which has to be split anyway.
    if ((text === " " || cellsOf(text) > 1) && used * 3 > width) {
      lastBreak = index;
      const of = letters[index]?.of;
      if (!of?.action || of !== letters[index - 1]?.of) cleanBreak = index;
    }
    used += cellsOf(text);
    if (used > width && cleanBreak > start) return cleanBreak;
    if (used > width) return lastBreak > start ? lastBreak : Math.max(index, start + 1);
  }
  return letters.length;
}

function joined(letters: Letter[]): Span[] {
  const spans: Span[] = [];
  for (const [index, { text, of }] of letters.entries()) {
    const last = spans.at(-1);
    if (last && letters[index - 1]?.of === of) last.text += text;
    else spans.push({ ...of, text });
  }
  return spans;
}
