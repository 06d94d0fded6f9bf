import { terminalSafe } from "../../text/terminal-safe.ts";
import { type Action, all } from "../state/action.ts";
import { editLine, withInserted } from "../state/edit-line.ts";
import { currentView, type State } from "../state/state.ts";
import { isTooSmall, layoutOf } from "../update/layout.ts";
import { type Binding, type Situation, shownKey } from "./binding.ts";
import { KEY_TABLE, TYPING_KEYS } from "./key-table.ts";
import { byRows } from "./moving.ts";

const BINDINGS = Object.values(KEY_TABLE).flat();

const ARROW_PAIRS: Record<string, string> = { down: "↓↑", right: "←→" };

const situationOf = (state: State): Situation => ({ ...layoutOf(state), state, place: currentView(state).place });

const bindingsIn = ({ typing }: State): Binding[] => (typing ? TYPING_KEYS : BINDINGS);

export function actionFor(state: State, key: string, pasted = false): Action | undefined {
  if (pasted) return pasteAction(state, key);
  // In a terminal too small to show a candidate, no key may decide on it.
  if (isTooSmall(state)) return key === "q" ? { type: "quit" } : undefined;
  const { typing } = state;
  const bound = bindingsIn(state).filter(({ keys }) => keys.includes(key));
  for (const { act } of bound) {
    const action = act(situationOf(state));
    if (action) return action;
  }
  if (!typing) return undefined;
  const step = key === "down" || key === "up" ? byRows(situationOf(state), key === "down" ? 1 : -1) : undefined;
  return step ? all({ type: "finish-typing" }, step) : { type: "type", line: editLine(typing, key) };
}

/** Pasted text is never keys: its letters would accept and hide candidates. */
function pasteAction({ typing }: State, text: string): Action {
  if (!typing)
    return { type: "notice", notice: { text: "Text can be pasted only into a field or a search.", tone: "bad" } };
  const lines = text.split(/[\r\n\t]+/).filter(Boolean);
  return { type: "type", line: withInserted(typing, terminalSafe(lines.join(" "))) };
}

/** The keys for the footer. */
export function applyingKeys(state: State): { key: string; label: string }[] {
  const situation = situationOf(state);
  const applying = bindingsIn(state).flatMap(({ keys, label, act }) =>
    label && act(situation) ? { key: ARROW_PAIRS[keys[0] ?? ""] ?? shownKey(keys[0]), label } : [],
  );
  return applying.filter(({ key }, index) => applying.findIndex((other) => other.key === key) === index);
}
