import { type Ask, keyOf, type Request } from "../data/cache.ts";
import type { Page } from "../pages/page.ts";
import { pageOf } from "../pages/page-of.ts";
import { WIDE_QUEUE_COLUMNS } from "../pages/review.ts";
import type { Action, Subject } from "../state/action.ts";
import { currentView, type Place, type State, type View, viewOf } from "../state/state.ts";
import { type Cursor, clamp, cursorOn, figuresOf, lastTop, opensAnything, topRow } from "./cursor.ts";

/** Of a frame. The terminal has one row more. */
export const SMALLEST = { columns: 60, rows: 11 };
/** The tabs above the panes, and the status line and the keys below. */
export const BAR_ROWS = 3;
const WIDE_COLUMNS = 140;
const BORDER_ROWS = 2;
/** Two borders, the cursor's mark and a margin. */
const MARGIN_CELLS = 4;

/** The share of the width that a page takes when another is beside it: on a narrow terminal, and on a wide one. */
const SHARES: Partial<Record<Place["name"], [narrow: number, wide: number]>> = {
  review: [1, 0.45],
  form: [0.6, 0.55],
  lessons: [1, 0.5],
  rules: [1, 0.5],
  rule: [1, 0.5],
  audit: [1, 0.57],
  table: [1, 0.57],
  moments: [1, 0.5],
  candidate: [1, 0.5],
  lesson: [1, 0.5],
  written: [1, 0.5],
  confirm: [1, 0.5],
  ledger: [1, 0.5],
};

export interface Pane {
  page: Page;
  view: View;
  cursor: Cursor;
  /** With its borders. */
  columns: number;
  /** The cells of a row, and how many rows are in sight. */
  width: number;
  height: number;
  /** The first row in sight. */
  top: number;
}

/** Everything that follows from a state: what is drawn, what the keys act on, and what has to be loaded. */
export interface Layout {
  main: Pane;
  /** What Enter would open. */
  side?: Pane;
  selected?: Action;
  subject: Subject;
  needs: Request[];
}

const layouts = new WeakMap<State, Layout>();

export function isTooSmall({ size }: State): boolean {
  return size.columns < SMALLEST.columns || size.rows < SMALLEST.rows;
}

export function layoutOf(state: State): Layout {
  const layout = layouts.get(state) ?? arrange(state);
  layouts.set(state, layout);
  return layout;
}

function arrange(state: State): Layout {
  const needs: Request[] = [];
  const main = mainPaneOf(state, needs);
  const row = main.page.rows.at(main.cursor.row);
  const selected = figuresOf(row)[main.cursor.column] ?? row?.action;
  const side = sidePaneOf(state, main, selected, needs);
  // The tabs show the length of the queue.
  needs.push({ name: "queue", parameters: {} });
  return { main, side, selected, subject: { ...main.page.subject, ...row?.subject }, needs };
}

/** A page with nothing to open takes the whole width. */
export function mainPaneOf(state: State, needs: Request[] = []): Pane {
  const view = currentView(state);
  const columns = columnsOf(state);
  const isWide = columns >= (view.place.name === "review" ? WIDE_QUEUE_COLUMNS : WIDE_COLUMNS);
  const share = SHARES[view.place.name]?.[isWide ? 1 : 0] ?? 1;
  const shared = paneOf(state, view, Math.round(columns * share), needs);
  const staysShared = share === 1 || shared.page.loading || view.search || opensAnything(shared.page);
  return staysShared ? shared : paneOf(state, view, columns, needs);
}

function sidePaneOf(state: State, main: Pane, selected: Action | undefined, needs: Request[]): Pane | undefined {
  const columns = columnsOf(state) - main.columns;
  if (columns === 0) return undefined;
  const opened = selected?.type === "open" ? selected.place : undefined;
  const place: Place | undefined = main.view.place.name === "form" ? { name: "check" } : opened;
  if (!place) {
    const height = main.height + (main.page.pinned?.length ?? 0);
    return {
      ...main,
      page: { title: "", rows: [] },
      view: viewOf(main.view.place),
      columns,
      width: columns - MARGIN_CELLS,
      height,
    };
  }
  const side = paneOf(state, viewOf(place), columns, needs);
  return { ...side, top: clamp(side.top + (main.view.peek ?? 0), lastTop(side.page.rows.length, side.height) + 1) };
}

/** Whatever the page asks for is added to `needs`. */
function paneOf(state: State, view: View, columns: number, needs: Request[]): Pane {
  const ask = ((name, parameters) => {
    needs.push({ name, parameters });
    return state.cache.get(keyOf({ name, parameters })) ?? {};
  }) as Ask;
  const [width, inner] = [columns - MARGIN_CELLS, Math.max(state.size.rows, SMALLEST.rows) - BAR_ROWS - BORDER_ROWS];
  const page = pageOf({ state, view, ask, width, height: inner });
  const [cursor, height] = [cursorOn(page, view), inner - (page.pinned?.length ?? 0) - (page.below?.length ?? 0)];
  return {
    page,
    view,
    cursor,
    columns,
    width,
    height,
    top: topRow(page.follow ?? cursor.row, page.rows.length, height),
  };
}

function columnsOf({ size }: State): number {
  return Math.max(size.columns, SMALLEST.columns);
}
