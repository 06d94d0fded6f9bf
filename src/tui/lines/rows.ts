import type { Action, Subject } from "../state/action.ts";
import type { Place } from "../state/state.ts";
import { cell, dim, type Span, span } from "./span.ts";
import { wrap } from "./wrap.ts";

/** One line of a page. */
export interface Row {
  spans: Span[];
  /** What Enter does, on a row without figures. */
  action?: Action;
  subject?: Subject;
  /** The figure on which the cursor arrives, if not the first. */
  entry?: number;
  /** A heading stays visible during a search, above its matching rows. */
  heading?: boolean;
}

export const LABEL_CELLS = 10;

export const BLANK: Row = { spans: [] };

export const open = (place: Place): Action => ({ type: "open", place });

export function heading(title: string, note = ""): Row {
  return { spans: [span(title, "heading"), dim(note && `  ${note}`)], heading: true };
}

/** A heading and its rows, or nothing if there are no rows. */
export function section(title: string, rows: Row[], note = ""): Row[] {
  return rows.length > 0 ? [BLANK, heading(title, note), ...rows] : [];
}

export function paragraph(text: Span | Span[], width: number, maxLines?: number): Row[] {
  return wrap([text].flat(), width, maxLines).map((spans) => ({ spans }));
}

/** Text that wraps beside its label. The action is that of the first line. */
export function hanging(label: Span, indent: number, text: Span[], width: number, maxLines?: number, action?: Action) {
  const [first = [], ...rest] = wrap(text, width - indent, maxLines);
  const rows: Row[] = rest.map((spans) => ({ spans: [span(" ".repeat(indent)), ...spans] }));
  return [{ spans: [...cell([label], indent), ...first], action }, ...rows];
}

export function field(label: string, text: string | Span, width: number, maxLines?: number, action?: Action): Row[] {
  return hanging(dim(label), LABEL_CELLS, [typeof text === "string" ? span(text) : text], width, maxLines, action);
}

export function matches(search: string, ...texts: string[]): boolean {
  return search === "" || texts.some((text) => text.toLowerCase().includes(search.toLowerCase()));
}
