import { mapValues } from "es-toolkit";
import { remember } from "../data/cache.ts";
import type { Change } from "../state/action.ts";
import { type State, type View, viewOf } from "../state/state.ts";
import { withTrail, withView } from "../state/trail.ts";
import { afterModel } from "./model-answer.ts";
import { afterDecision, afterUndo, withQueue, withSkipped } from "./queue-changes.ts";
import { cancelTyping, finishTyping, withTyped } from "./typing.ts";

export function reduce(state: State, change: Change): State {
  const trail = state.trails[state.tab];
  switch (change.type) {
    case "tab":
      return { ...state, tab: change.tab };
    case "open":
      return withTrail(state, [...trail, viewOf(change.place)]);
    case "back":
      return trail.length > 1 ? withTrail(state, trail.slice(0, -1)) : state;
    case "move":
      return withView(state, { cursor: change.cursor, column: change.column, peek: undefined });
    case "peek":
      return withView(state, { peek: change.rows });
    case "skip":
      return withSkipped(state, change.candidate);
    case "filter": {
      const { filter, period = state.period } = change;
      return { ...withTrail(state, [viewOf({ name: "audit" })]), filter, period };
    }
    case "start-draft":
      return withTrail({ ...state, draft: change.draft }, [...trail, viewOf({ name: change.at })]);
    case "redraft":
      return { ...state, draft: state.draft && { ...state.draft, rule: change.rule, unreadable: change.unreadable } };
    case "start-typing":
      return { ...state, typing: change.typing };
    case "type":
      return withTyped(state, change.line);
    case "finish-typing":
      return finishTyping(state);
    case "cancel-typing":
      return cancelTyping(state);
    case "clear-search":
      return withView(state, { search: "", cursor: undefined });
    case "notice":
      return { ...state, notice: change.notice };
    case "resize":
      return { ...state, size: change.size };
    case "waiting":
      return { ...state, waiting: change.reason };
    case "answered": {
      const { request, answer } = change;
      const waiting = request.name === "intake" ? state.waiting : undefined;
      const answered = { ...state, waiting, cache: remember(state.cache, request, answer) };
      return request.name === "queue" ? withQueue(answered, answer) : answered;
    }
    case "reload": {
      const reopened = (view: View): View =>
        view.place.name === "moments" ? { ...view, place: { ...view.place, asOf: state.stamps } } : view;
      return { ...state, cache: new Map(), trails: mapValues(state.trails, (views) => views.map(reopened)) };
    }
    case "asking":
      return { ...state, asking: change.text };
    case "model-answered":
      return afterModel(state, change);
    case "store-changed":
      return { ...state, stamps: change.stamps, decisions: change.decisions };
    case "decided":
      return afterDecision(state, change.done);
    case "undone":
      return afterUndo(state);
  }
}
