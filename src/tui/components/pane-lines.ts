import { figuresOf } from "../cursor.ts";
import type { Pane } from "../layout.ts";
import type { Row } from "../lines/rows.ts";
import { cell, clip, dim, type Span, span, spansWidth } from "../lines/span.ts";

/** A pane in its border. Without colour, the cursor still shows: as › on its row, and as brackets on its figure. */
export function paneLines(pane: Pane, focused: boolean): Span[][] {
  const { page, view, cursor, columns, width, height, top } = pane;
  const edge = (text: string) => span(text, focused ? "accent" : "dim");
  const { length } = page.rows;
  const onThumb = (line: number) =>
    length > height && line >= Math.floor((top * height) / length) && line < ((top + height) * height) / length;
  const framed = (spans: Span[], mark = " ", thumb = false) => [
    edge("│"),
    span(mark, "heading"),
    ...spans,
    edge(thumb ? " ┃" : " │"),
  ];
  const body = Array.from({ length: Math.max(0, height) }, (_, line) => {
    const row = top + line < length ? page.rows.at(top + line) : undefined;
    const isCursor = focused && top + line === cursor.row && (page.isList || row?.action || figuresOf(row).length > 0);
    const spans = row && isCursor ? highlighted(row, pane) : cell(row?.spans ?? [], width);
    return framed(spans, isCursor ? "›" : " ", onThumb(line));
  });
  const border = (start: string, label: Span[], end: string) => {
    const text = label[0]?.text ? [span(" "), ...clip(label, columns - 6), span(" ")] : [];
    return [edge(`${start}─`), ...text, edge(`${"─".repeat(columns - 3 - spansWidth(text))}${end}`)];
  };
  const count = length.toLocaleString("en-US");
  const position = page.isList ? (focused ? `${(cursor.row + 1).toLocaleString("en-US")} of ${count}` : count) : "";
  const pinned = (page.pinned ?? []).slice(0, (page.pinned?.length ?? 0) + Math.min(0, height));
  return [
    border(
      "╭",
      [span(page.title, focused ? "heading" : "bold"), span(view.search && ` /${view.search}`, "notable")],
      "╮",
    ),
    ...pinned.map(({ spans }) => framed(cell(spans, width))),
    ...body,
    border("╰", [dim(position)], "╯"),
  ];
}

function highlighted(row: Row, { page, cursor, width }: Pane): Span[] {
  const figure = figuresOf(row)[cursor.column];
  if (figure)
    return cell(
      row.spans.map((one) => (one.action === figure ? bracketed(one) : one)),
      width,
    );
  const spans = cell(row.spans, width);
  return page.isTyping ? spans : [span(spans.map(({ text }) => text).join(""), "selected")];
}

/** In a table the brackets take the place of the figure's padding. A chart's axis has no room for them. */
function bracketed({ text }: Span): Span {
  return span(/^[─━]+$/.test(text) ? "▲".repeat(text.length) : `[${text.trim()}]`, "selected");
}
