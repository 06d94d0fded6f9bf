import { type Action, all } from "../state/action.ts";
import { isChanged } from "../state/draft.ts";
import { TABS } from "../state/state.ts";
import { figuresOf, lastTop, moved } from "../update/cursor.ts";
import { mainPaneOf } from "../update/layout.ts";
import { reduce } from "../update/reducer.ts";
import type { Situation } from "./binding.ts";

export function byRows({ main: { page, cursor, height } }: Situation, rows: number): Action | undefined {
  if (page.rows.length === 0) return undefined;
  const { row, column } = moved(page, cursor, rows, height);
  return { type: "move", cursor: row, column };
}

export function byFigures({ main: { page, cursor } }: Situation, step: number): Action | undefined {
  const { length } = figuresOf(page.rows.at(cursor.row));
  return length > 1 ? { type: "move", cursor: cursor.row, column: Math.max(0, cursor.column + step) } : undefined;
}

/** Scrolls the page beside this one by half its height. */
export function peek({ main, side }: Situation, step: 1 | -1): Action | undefined {
  if (!side) return undefined;
  const room = lastTop(side.page.rows.length, side.height) - side.top;
  const rows = Math.max(-side.top, Math.min(room, step * Math.floor(side.height / 2)));
  return rows === 0 ? undefined : { type: "peek", rows: (main.view.peek ?? 0) + rows };
}

/** Opens the next or the previous entry of the page from which this one was opened. */
export function bySiblings({ state, place }: Situation, step: number): Action | undefined {
  if (state.trails[state.tab].length < 2 || state.draft) return undefined;
  const parent = reduce(state, { type: "back" });
  const { page, cursor } = mainPaneOf(parent);
  for (let row = cursor.row + step; row >= 0 && row < page.rows.length; row += step) {
    const action = page.rows.at(row)?.action;
    if (action?.type === "open" && action.place.name === place.name) {
      return all({ type: "back" }, { type: "move", cursor: row }, action);
    }
    if (page.isList) break;
  }
  return undefined;
}

export function toTab({ state }: Situation, index: number): Action | undefined {
  const tab = TABS.at(index % TABS.length);
  return tab && !state.draft ? { type: "tab", tab } : undefined;
}

export function back(situation: Situation): Action | undefined {
  const { state, main, place } = situation;
  if (main.view.search) return { type: "clear-search" };
  if (place.name === "form") return leave(situation, "back");
  return state.trails[state.tab].length > 1 ? { type: "back" } : undefined;
}

/** With an unsaved edit, the key must be pressed twice. */
export function leave({ state: { draft, notice, trails, tab } }: Situation, way: "back" | "quit"): Action {
  const edited = draft && isChanged(draft) && trails[tab].some(({ place }) => place.name === "form");
  if (!edited || notice?.warnsOf === way) return { type: way };
  const text = `Your edit is not saved. Press ${way === "back" ? "Esc" : "q"} again to discard it.`;
  return { type: "notice", notice: { text, tone: "bad", warnsOf: way } };
}
