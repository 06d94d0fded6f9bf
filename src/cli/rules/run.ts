// What other commands do with a rule's id.
import type { Filter } from "../../history/filter.ts";
import { type LessonType, shownId } from "../../lessons/lesson.ts";
import { withScopeNames } from "../../lessons/scope.ts";
import { acceptRule } from "../../rules/accept-rule.ts";
import { findRules } from "../../rules/find-rule.ts";
import type { AuditedRule } from "../../rules/rule-audit.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { renderBacktest } from "../backtest/render.ts";
import { backtestById } from "../backtest/run.ts";
import type { Context } from "../context.ts";
import { readFiltered } from "../read-filtered.ts";
import { renderRule } from "./render.ts";

export function readRules(context: Context, ids: string[], filter: Filter = {}) {
  return readFiltered(context, filter, (history) => findRules(history, context.store, context.host, ids, { filter }));
}

export function ruleJson(rule: AuditedRule) {
  return { ...rule, draft: withScopeNames(rule.draft) };
}

export async function showRule(
  context: Context,
  id: string,
  json: boolean | undefined,
  filter?: Filter,
): Promise<void> {
  const { rules, found } = await readRules(context, [id], filter);
  for (const rule of found) {
    // `effect` calls the evidence recurrences.
    if (json) context.printJson({ is: "rule", ...ruleJson(rule), recurrences: rule.evidence });
    else context.print(renderRule(rule, rules, context.columns));
  }
}

/** Makes a lesson of a rule. Whoever makes one that stops calls is shown what it would have stopped. */
export async function promoteRule(
  context: Context,
  rule: AuditedRule,
  { type = rule.draft.type, json }: { type?: LessonType; json?: boolean },
) {
  const { store, host } = context;
  const { draft } = rule;
  const { lesson } = acceptRule(store, rule, { ...draft, type }, host);
  const say = json ? context.note : context.print;
  if (!json) say(oneLine(`Lesson ${shownId({ id: lesson })} (${type}): ${draft.summary}`));
  if (type !== "hint" && type !== "protocol")
    say(`\n${renderBacktest(await backtestById(lesson, {}, context), context.columns)}`);
  return lesson;
}
