import type { Action } from "../action.ts";
import type { Layout } from "../layout.ts";
import type { Place, State } from "../state.ts";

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
  /** Nothing, where the key does not apply. */
  act(situation: Situation): Action | undefined | false;
}

const SHOWN: Record<string, string> = { up: "↑", down: "↓", left: "←", right: "→", escape: "esc", " ": "space" };

export const shownKey = (key = "") => SHOWN[key] ?? key;
