import { partition } from "es-toolkit";
import { groupBy } from "../text/group-by.ts";
import type { Candidate } from "./candidate.ts";
import type { PlacedDraft } from "./draft.ts";

/** How likely it is to be right, times how much it would save: each doubling of the families counts the same. */
const worth = ({ candidate }: PlacedDraft) => candidate.score * Math.log2(1 + candidate.families);

// A wasted call, a minute's wait and this many tokens are taken to cost the same.
const TOKENS_IN_A_CALL = 2000;

type Ranked = Pick<Candidate, "score" | "cost">;

/** What a mistake has cost, times the chance that advice would have saved it. For other kinds, their score. */
function standing({ score, cost }: Ranked): number {
  return cost ? score * (cost.calls + cost.minutes + cost.tokens / TOKENS_IN_A_CALL) : score;
}

export const bestFirst = (a: Ranked, b: Ranked) => standing(b) - standing(a);

/**
 * One order for all tiers. Each kind keeps its own, and the worth of each kind's next decides between them. Then come
 * the orders that were said once, and last the mistakes that still need a fix.
 */
export function rank(drafts: PlacedDraft[]): PlacedDraft[] {
  const ordered = drafts.toSorted(({ candidate: a }, { candidate: b }) => bestFirst(a, b) || a.id.localeCompare(b.id));
  const [unfixed, fixed] = partition(ordered, ({ candidate }) => candidate.needsFix === true);
  const [stated, ready] = partition(fixed, ({ candidate }) => candidate.kind === "stated");
  const kinds = [
    ...groupBy(ready.toReversed(), ({ candidate }) => (candidate.cost ? "mistake" : candidate.kind)).values(),
  ];
  const nextWorth = (kind: PlacedDraft[]) => kind.slice(-1).map(worth)[0] ?? -1;
  const next = () => kinds.reduce((best, kind) => (nextWorth(kind) > nextWorth(best) ? kind : best)).pop() ?? [];
  return [...ready.flatMap(next), ...stated, ...unfixed];
}
