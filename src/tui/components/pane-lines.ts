import type { Row } from "../lines/rows.ts";
import { cell, clip, dim, type Span, span, spansWidth } from "../lines/span.ts";
import { figuresOf, topRow } from "../update/cursor.ts";
import type { Pane } from "../update/layout.ts";

/** A pane's parts, line by line. Without colour the cursor still shows: as › on its row, and as brackets on its figure. */
export function paneLines(pane: Pane, focused: boolean) {
  const { page, view, cursor, columns, width, height, top } = pane;
  const { length } = page.rows;
  const edge = (text: string) => span(text, focused ? "accent" : "dim");
  const onThumb = (line: number) =>
    length > height && line >= Math.floor((top * height) / length) && line < ((top + height) * height) / length;
  const framed = (text: Span[], isCursor = false, thumb = false) => ({
    left: [edge("│"), span(isCursor ? "›" : "", "heading")],
    text,
    right: [edge(thumb ? "┃" : "│")],
  });
  const pinned = (page.pinned ?? [])
    .slice(0, height < 0 ? height : undefined)
    .map(({ spans }) => framed(clip(spans, width)));
  const lines = linesInSight(pane);
  const scrolled = Array.from({ length: Math.max(0, height) }, (_, line) => {
    const { row, index } = lines[line] ?? {};
    const isCursor =
      focused && index === cursor.row && (row?.action !== undefined || page.isList || figuresOf(row).length > 0);
    return framed(row && isCursor ? highlighted(row, pane) : clip(row?.spans ?? [], width), isCursor, onThumb(line));
  });
  const border = (start: string, label: Span[], end: string) => {
    const text = label[0]?.text ? [span(" "), ...clip(label, columns - 6), span(" ")] : [];
    return [edge(`${start}─`), ...text, edge(`${"─".repeat(columns - 3 - spansWidth(text))}${end}`)];
  };
  const count = length.toLocaleString("en-US");
  const position = focused ? `${(cursor.row + 1).toLocaleString("en-US")} of ${count}` : count;
  const title = [span(page.title, focused ? "heading" : "bold"), span(view.search && ` /${view.search}`, "notable")];
  return {
    above: border("╭", title, "╮"),
    body: [...pinned, ...scrolled, ...(page.below ?? []).map(({ spans }) => framed(clip(spans, width)))],
    below: border("╰", [dim(page.isList ? position : "")], "╯"),
  };
}

function linesInSight({ page, cursor, top, height }: Pane): { row?: Row; index?: number }[] {
  const indexes = Array.from(
    { length: Math.max(0, Math.min(height, page.rows.length - top)) },
    (_, line) => top + line,
  );
  const lines = indexes.flatMap((index): { row?: Row; index?: number }[] => {
    const heading = page.headingAt?.(index);
    return [...(heading ? [{ row: heading }] : []), { row: page.rows.at(index), index }];
  });
  // Headings push some rows out of sight, and the cursor's must not be one of them.
  const cursorLine = lines.findIndex(({ index }) => index === cursor.row);
  return lines.slice(topRow(cursorLine, lines.length, height));
}

function highlighted(row: Row, { page, cursor, width }: Pane): Span[] {
  const figure = figuresOf(row)[cursor.column];
  const spans = row.spans.map((one) => (figure && one.action === figure ? bracketed(one) : one));
  if (figure || page.isTyping) return clip(spans, width);
  const text = cell(spans, width).map((one) => one.text);
  return [span(text.join(""), "selected")];
}

/** In a table the brackets take the place of the figure's padding. A chart's axis has no room for them. */
function bracketed({ text }: Span): Span {
  return span(/^[─━┈]+$/.test(text) ? "▲".repeat(text.length) : `[${text.trim()}]`, "selected");
}
