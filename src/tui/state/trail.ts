import { currentView, type State, type Tab, type View } from "./state.ts";

export const holdsDraft = ({ place }: View) => place.name === "form" || place.name === "confirm";

/** The draft is dropped once no open page shows it. */
export function withTrail(state: State, trail: View[], tab: Tab = state.tab): State {
  const trails = { ...state.trails, [tab]: trail };
  return { ...state, trails, draft: trails[state.tab].some(holdsDraft) ? state.draft : undefined };
}

export function withView(state: State, changes: Partial<View>): State {
  return withTrail(state, [...state.trails[state.tab].slice(0, -1), { ...currentView(state), ...changes }]);
}
