import { uniq } from "es-toolkit";
import { restatementFinder } from "../effect/restatements.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { RuleClaim } from "./notes.ts";
import type { RuleMoment } from "./rule-audit.ts";

export interface PromptRow extends Omit<RuleMoment, "kind" | "model"> {
  session: string;
  model: string | null;
}

/** By a rule's id, the prompts that say it again. */
export async function findRestatements(
  history: History,
  rules: RuleClaim[],
  filter: Filter,
): Promise<Map<string, PromptRow[]>> {
  const find = await restatementFinder(history, filter);
  const found = rules.map(({ id, text }) => ({ id, sure: find({ text, source: "file" }).sure }));
  const rows = await history.query<PromptRow>("rules/prompts", { ids: uniq(found.flatMap(({ sure }) => sure)) });
  const prompts = new Map(rows.map((row) => [row.id, row]));
  return new Map(found.map(({ id, sure }) => [id, sure.flatMap((prompt) => prompts.get(prompt) ?? [])]));
}
