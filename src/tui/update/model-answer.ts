import type { Change } from "../state/action.ts";
import { rewrittenDraft } from "../state/draft.ts";
import { currentView, type State, viewOf } from "../state/state.ts";
import { withTrail } from "../state/trail.ts";

/** The screen changes only for a person who is still waiting on it: anyone else's next key was meant for another page. */
export function afterModel(before: State, { notice, rewritten }: Change & { type: "model-answered" }): State {
  const rewrites = { ...before.rewrites, ...(rewritten && { [rewritten.candidate.id]: rewritten.wording }) };
  const state = { ...before, asking: undefined, rewrites, notice };
  const { place } = currentView(state);
  if (place.name !== "send") return state;
  const trail = state.trails[state.tab].slice(0, -1);
  if (!rewritten || place.candidate?.id !== rewritten.candidate.id) return withTrail(state, trail);
  const draft = rewrittenDraft(rewritten.candidate, rewritten.wording);
  return withTrail({ ...state, draft, notice: undefined }, [...trail, viewOf({ name: "form" })]);
}
