import type { Row } from "../lines/rows.ts";
import type { Page } from "../pages/page.ts";
import type { Action } from "../state/action.ts";
import type { View } from "../state/state.ts";

const MAX_ROWS_BETWEEN_STOPS = 3;

export interface Cursor {
  row: number;
  column: number;
}

export function figuresOf(row: Row | undefined): Action[] {
  return row?.spans.flatMap(({ action }) => action ?? []) ?? [];
}

const opens = (row: Row | undefined) => row?.action !== undefined || figuresOf(row).length > 0;

export function opensAnything(page: Page): boolean {
  return page.isList || indexes(page).some((index) => opens(page.rows.at(index)));
}

export const lastTop = (total: number, height: number) => Math.max(0, total - height);

/** The first row in sight. The cursor keeps to the middle while there is more to scroll. */
export function topRow(row: number, total: number, height: number): number {
  return clamp(row - Math.floor(height / 2), lastTop(total, height) + 1);
}

/** Where the cursor is, given that the page may have changed since it was put there. */
export function cursorOn(page: Page, { cursor, column }: View): Cursor {
  const start = Math.max(page.start ?? 0, 0);
  const first =
    page.isList || page.start !== undefined ? start : indexes(page).find((index) => opens(page.rows.at(index)));
  const row = clamp(cursor ?? first ?? 0, page.rows.length);
  const current = page.rows.at(row);
  return { row, column: clamp(column ?? current?.entry ?? 0, figuresOf(current).length) };
}

/** The cursor after moving by at least `rows`, to the nearest place at which it stops. */
export function moved(page: Page, from: Cursor, rows: number, height: number): Cursor {
  const goal = clamp(from.row + rows, page.rows.length);
  if (page.isList) return { row: goal, column: from.column };
  const stops = stopsOn(page, height);
  const beyond = rows > 0 ? stops.find((stop) => stop >= goal) : stops.findLast((stop) => stop <= goal);
  const row = beyond ?? (rows > 0 ? Math.max(from.row, ...stops) : Math.min(from.row, ...stops));
  const [left, reached] = [page.rows.at(from.row), page.rows.at(row)];
  const inOneTable = figuresOf(left).length === figuresOf(reached).length;
  return { row, column: inOneTable ? from.column : (reached?.entry ?? 0) };
}

/** Where the cursor stops: on rows that Enter opens, and on enough others to scroll through the text between. */
function stopsOn(page: Page, height: number): number[] {
  const topAt = (row: number) => topRow(row, page.rows.length, height);
  const openers = indexes(page).filter((index) => index === page.start || opens(page.rows.at(index)));
  const tops = new Set(openers.map(topAt));
  const isCovered = (top: number) => {
    if (top === 0 || top === topAt(page.rows.length)) return tops.has(top);
    return [...Array(MAX_ROWS_BETWEEN_STOPS).keys()].some((step) => tops.has(top - step) || tops.has(top + step));
  };
  const others = indexes(page).filter((index) => !isCovered(topAt(index)) && tops.add(topAt(index)));
  return [...openers, ...others].sort((one, other) => one - other);
}

function indexes({ rows }: Page): number[] {
  return [...Array(rows.length).keys()];
}

export function clamp(index: number, count: number): number {
  return Math.max(0, Math.min(index, count - 1));
}
