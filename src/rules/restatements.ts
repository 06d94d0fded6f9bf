import type { PastSession } from "../backtest/past-sessions.ts";
import { restatementFinder } from "../effect/restatements.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";

/** By a rule's id, the prompts that surely say it again. */
export async function findRestatements(
  history: History,
  rules: WrittenRule[],
  _sessions: PastSession[],
  filter: Filter,
) {
  const find = await restatementFinder(history, filter);
  return new Map(rules.map(({ id, text }) => [id, find({ text }).sure]));
}
