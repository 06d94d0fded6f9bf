import { measureEffects } from "../effect/measure.ts";
import { countFamilies } from "../history/families/count-families.ts";
import { type Filter, momentFilter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host, Store } from "../home/home.ts";
import { readQueue } from "../queue/queue.ts";
import type { Audit, CandidateSummary } from "./audit.ts";
import { readRuleFigures } from "./rule-figures.ts";

export async function readLessonFigures(
  history: History,
  store: Store,
  host: Host,
  filter: Filter,
): Promise<Pick<Audit, "candidates" | "effects" | "rules">> {
  return {
    candidates: await readCandidates(history, store, filter),
    effects: await measureEffects(history, store, host, filter),
    rules: await readRuleFigures(history, store, host, filter),
  };
}

async function readCandidates(history: History, store: Store, filter: Filter): Promise<CandidateSummary[]> {
  const { candidates } = await readQueue(history, store);
  const isSelected = await momentFilter(history, filter);
  return candidates.flatMap(({ id, kind, summary, evidence }): CandidateSummary[] => {
    const selected = evidence.filter(isSelected);
    const families = countFamilies(selected);
    const figure = { count: selected.length, open: { list: "evidence", ...filter, name: id } } as const;
    return families > 0 ? [{ id, kind, summary, families, evidence: figure }] : [];
  });
}
