import { messageOf } from "../../text/user-error.ts";
import { textFields } from "../state/draft.ts";
import type { Line } from "../state/edit-line.ts";
import type { State } from "../state/state.ts";
import { withView } from "../state/trail.ts";

/** Each key updates the search or the draft at once, so that the list, the checks and the backtest follow. */
export function withTyped(state: State, line: Line): State {
  const { typing, draft } = state;
  if (!typing) return state;
  const typed = { ...state, typing: { ...typing, ...line } };
  if (typing.into === "search") return withView(typed, { search: line.text, cursor: undefined, peek: undefined });
  return { ...typed, draft: draft && { ...draft, rule: attempt(typed).rule ?? typing.before } };
}

export function finishTyping(state: State): State {
  const { fault } = attempt(state);
  return fault ? { ...state, notice: { text: fault, tone: "bad" } } : { ...state, typing: undefined };
}

export function cancelTyping(state: State): State {
  const { typing, draft } = state;
  const ended = { ...state, typing: undefined };
  if (typing?.into !== "field") return withView(ended, { search: "", cursor: undefined });
  return { ...ended, draft: draft && { ...draft, rule: typing.before } };
}

function attempt({ typing }: State) {
  if (typing?.into !== "field") return {};
  const field = textFields(typing.before).find(({ id }) => id === typing.field);
  try {
    return { rule: field?.filled(typing.text) };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}
