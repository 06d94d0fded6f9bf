import { groupBy } from "../text/group-by.ts";
import type { PlacedDraft } from "./draft.ts";

/** How likely it is to be right, times how much it would save: each doubling of the families counts the same. */
const worth = ({ candidate }: PlacedDraft) => candidate.score * Math.log2(1 + candidate.families);

/** One order for all tiers. Each kind keeps its own, surest first, and the worth of each kind's next decides between them. */
export function rank(drafts: PlacedDraft[]): PlacedDraft[] {
  const leastSureFirst = drafts.toSorted(
    ({ candidate: a }, { candidate: b }) => a.score - b.score || b.id.localeCompare(a.id),
  );
  const kinds = [...groupBy(leastSureFirst, ({ candidate }) => candidate.kind).values()];
  const nextWorth = (kind: PlacedDraft[]) => kind.slice(-1).map(worth)[0] ?? -1;
  return drafts.flatMap(
    () => kinds.reduce((best, kind) => (nextWorth(kind) > nextWorth(best) ? kind : best)).pop() ?? [],
  );
}
