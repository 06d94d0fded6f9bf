import { measureEffects } from "../effect/measure.ts";
import { countFamilies } from "../history/families/count-families.ts";
import { type Filter, momentFilter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { readConfig } from "../home/config.ts";
import type { Host, Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import type { Candidate } from "../mining/candidate.ts";
import { readQueue } from "../queue/queue.ts";
import type { Audit, CandidateSummary, NextAction, Theme } from "./audit.ts";
import { guardOffer } from "./guard-offer.ts";
import { readRuleFigures } from "./rule-figures.ts";

const MAX_ACTIONS = 3;
/** About half of all drafts are wrong. Those below this score wait in the review, and are not recommended. */
const LEAST_SCORE_OFFERED = 0.4;

export async function readLessonFigures(
  history: History,
  store: Store,
  host: Host,
  filter: Filter,
  themes: Theme[],
  lacksHooks: boolean,
): Promise<Pick<Audit, "candidates" | "effects" | "rules" | "actions">> {
  const queue = await readQueue(history, store);
  const isSelected = await momentFilter(history, filter);
  const summaries = (candidates: Candidate[]) =>
    candidates.flatMap(({ id, kind, summary, evidence }): CandidateSummary[] => {
      const selected = evidence.filter(isSelected);
      const families = countFamilies(selected);
      const figure = { count: selected.length, open: { list: "evidence", ...filter, name: id } } as const;
      return families > 0 ? [{ id, kind, summary, families, evidence: figure }] : [];
    });
  const offers = (kind: "lesson" | "command", candidates: Candidate[]) =>
    summaries(candidates).map(({ evidence, ...summary }) => ({ ...summary, kind, moments: evidence }));

  const ready = queue.candidates.filter(
    ({ needsFix, faults, score }) => !needsFix && faults.length === 0 && score >= LEAST_SCORE_OFFERED,
  );
  // Within a filter, a lesson that recurs there comes before one that is mostly about the rest of the history.
  const [lesson, ...lessons] = offers("lesson", ready).sort((a, b) => Number(b.families > 1) - Number(a.families > 1));
  const [command, ...commands] = offers("command", await withoutCorrections(history, queue.commands));
  const guard = await guardOffer(history, themes, readConfig(store).guards, filter);
  const active = lacksHooks ? readDecisions(store).lessons.filter(({ status }) => status === "active").length : 0;
  const hooks: NextAction | undefined = active > 0 ? { kind: "hooks", lessons: active } : undefined;
  return {
    // The best of each kind come first.
    actions: [hooks, lesson, guard, command, ...lessons, ...commands].flatMap((one) => one ?? []).slice(0, MAX_ACTIONS),
    candidates: summaries(queue.candidates),
    effects: await measureEffects(history, store, host, filter),
    rules: await readRuleFigures(history, store, host, filter),
  };
}

/** A correction that is typed again and again calls for a lesson, and not for a quicker way to type it. */
async function withoutCorrections(history: History, commands: Candidate[]): Promise<Candidate[]> {
  if (commands.length === 0) return [];
  const pushback = new Set(
    (await history.sql<{ id: string }>("SELECT id FROM audited WHERE pushback")).map(({ id }) => id),
  );
  return commands.filter(({ evidence }) => evidence.filter(({ id }) => pushback.has(id)).length * 2 <= evidence.length);
}
