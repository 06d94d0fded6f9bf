import type { Action } from "../state/action.ts";
import type { Place, State } from "../state/state.ts";
import type { Layout } from "../update/layout.ts";

export interface Situation extends Layout {
  state: State;
  place: Place;
}

/** One line of the key table. The footer and the help are drawn from these, so neither can be wrong. */
export interface Binding {
  keys: string[];
  /** Its word in the footer. Without one, it is only in the help. */
  label?: string;
  help: string;
  /** Returns undefined where the key does not apply. */
  act(situation: Situation): Action | undefined | false;
}

const SHOWN: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→", escape: "esc", " ": "space" };

export const shownKey = (key = "") => SHOWN[key] ?? key;
