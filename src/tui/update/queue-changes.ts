import type { Answer } from "../data/cache.ts";
import type { Waiting, WaitingQueue } from "../data/waiting.ts";
import { listedCandidates } from "../pages/review.ts";
import { type Done, type State, viewOf } from "../state/state.ts";
import { holdsDraft, withTrail } from "../state/trail.ts";

/** A scan can reorder the queue, and the cursor must not slip to a candidate that the person has not read. */
export function withQueue(state: State, { value, stamps }: Answer): State {
  // A queue built before the latest decision still holds the decided candidate. A newer one is loading.
  if (!value || stamps.journal !== state.stamps.journal) return state;
  const selected = listedCandidates(state)[state.trails.review[0]?.cursor ?? 0];
  const next = { ...state, queue: value as WaitingQueue };
  const cursor = indexOf(next, selected?.id);
  if (cursor < 0) return next;
  return withTrail(
    next,
    state.trails.review.map((view, depth) => (depth === 0 ? { ...view, cursor } : view)),
    "review",
  );
}

export function withSkipped(state: State, id: string): State {
  const next = (indexOf(state, id) + 1) % listedCandidates(state).length;
  return turnedTo({ ...state, skipped: [...state.skipped, id] }, next);
}

export function afterDecision(state: State, done: Done): State {
  const { candidate, verb, what } = done;
  const trail = state.trails[state.tab];
  const warning = state.throwAway ? undefined : done.warning;
  const notice = { text: `${verb}: ${what}`, tone: "good", warning } as const;
  const decided: State = { ...state, done: [...state.done, done], notice };
  if ((verb === "Saved" || verb === "Added") && trail.some(holdsDraft))
    return withTrail(decided, trail.slice(0, trail.findIndex(holdsDraft)));
  if (!candidate) return decided;
  const rest = withCandidates(decided, (candidates) => candidates.filter(({ id }) => id !== candidate.id));
  return turnedTo(rest, indexOf(state, candidate.id));
}

export function afterUndo(state: State): State {
  const last = state.done.at(-1);
  if (!last) return state;
  const text = `Undone. ${last.verb}: ${last.what}`;
  const undone: State = { ...state, done: state.done.slice(0, -1), notice: { text, tone: "good" } };
  const { candidate } = last;
  if (!candidate) return undone;
  const restored = withCandidates(undone, (candidates) =>
    candidates.filter(({ id }) => id !== candidate.id).toSpliced(candidate.rank, 0, candidate),
  );
  return turnedTo(restored, indexOf(restored, candidate.id));
}

function indexOf(state: State, candidate: string | undefined): number {
  return listedCandidates(state).findIndex(({ id }) => id === candidate);
}

function withCandidates(state: State, change: (candidates: Waiting[]) => Waiting[]): State {
  return { ...state, queue: state.queue && { ...state.queue, candidates: change(state.queue.candidates) } };
}

/** Selects a candidate. Someone who was reading one in full goes on reading in full. */
function turnedTo(state: State, index: number): State {
  const listed = listedCandidates(state);
  const cursor = Math.max(0, Math.min(index, listed.length - 1));
  const [queue = viewOf({ name: "review" }), opened] = state.trails.review;
  const id = listed[cursor]?.id;
  const reading = id && opened?.place.name === "candidate" ? [viewOf({ name: "candidate", id })] : [];
  return withTrail(state, [{ ...queue, cursor, peek: undefined }, ...reading], "review");
}
