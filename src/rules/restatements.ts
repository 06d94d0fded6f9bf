import type { PastSession } from "../backtest/past-sessions.ts";
import { directivesIn } from "../effect/directives.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import { restatementFinder } from "../mining/instructions/restatements.ts";

/** By a rule's id, the prompts that surely say it again. */
export async function findRestatements(
  history: History,
  rules: WrittenRule[],
  _sessions: PastSession[],
  filter: Filter,
) {
  const find = restatementFinder(await history.query<{ id: string; text: string }>("effect/prompts", { filter }));
  return new Map(rules.map(({ id, text }) => [id, directivesIn(text).flatMap(find)]));
}
