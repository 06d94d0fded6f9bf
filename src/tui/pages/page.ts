import type { Ask, Outcome } from "../data/cache.ts";
import { BLANK, paragraph, type Row } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import type { Action, Subject } from "../state/action.ts";
import type { Draft, State, View } from "../state/state.ts";

/** An array will do. A long list builds only the rows that are looked at. */
export interface Rows {
  length: number;
  at(index: number): Row | undefined;
}

/** What one pane shows. */
export interface Page {
  title: string;
  rows: Rows;
  /** Whether the page is a list: it filters its own rows for a search, and the cursor stops on each. */
  isList?: boolean;
  /** During a search, these come before the rows that match. */
  onSearch?: Row[];
  /** It stays above the rows as they scroll. */
  pinned?: Row[];
  /** It stays below them. */
  below?: Row[];
  /** The heading that is drawn above a list's row. The cursor passes over it. */
  headingAt?(index: number): Row | undefined;
  /** What happens as soon as this page has loaded. */
  leadsTo?: Action;
  /** The draft with the evidence that was found for its wording. */
  savable?: Draft;
  /** The row on which the cursor starts. */
  start?: number;
  /** The row to keep in sight, if not the cursor's. */
  follow?: number;
  /** The cursor's row shows a caret of its own, and so is not highlighted. */
  isTyping?: boolean;
  subject?: Subject;
  /** What the status line says when there is no other message. */
  status?: string;
  loading?: boolean;
  /** It shows all that a person must have seen before they say yes. */
  confirmable?: boolean;
  /** What a yes would send to a model. */
  sends?: Action;
}

export interface Scene {
  state: State;
  view: View;
  ask: Ask;
  /** The cells inside the pane. */
  width: number;
  height: number;
}

export function lazyRows<Item>(items: Item[], rowOf: (item: Item, index: number) => Row): Rows {
  return { length: items.length, at: (index) => (items[index] === undefined ? undefined : rowOf(items[index], index)) };
}

/** A page that only says something, such as what to do next. */
export function message(title: string, width: number, first: string, ...more: string[]): Page {
  const rows = [span(first, "bold"), ...more.map(dim)].flatMap((text) => [BLANK, ...paragraph(text, width)]);
  return { title, rows: [], pinned: rows };
}

/** The page that stands in for one whose data has not come. */
export function pending(title: string, width: number, { error }: Outcome): Page {
  if (error === undefined) return { title, rows: [], pinned: [BLANK, { spans: [dim("Loading…")] }], loading: true };
  const [cause = "", ...next] = error.split("\n");
  return message(title, width, cause.charAt(0).toUpperCase() + cause.slice(1), ...next);
}

export function pendingRows({ error }: Outcome, width: number): Row[] {
  return paragraph(dim(error ?? "Loading…"), width);
}

export function noMatch(title: string, { width, view }: Scene): Page {
  return message(title, width, `Nothing matches "${view.search}".`, "Esc clears the search.");
}
