// A rule's findings in words, for the terminal and the TUI. The values hold foreign text.
import { sumBy } from "es-toolkit";
import { describeCheck } from "../lessons/check.ts";
import { labelledTriggers, type Triggers } from "../lessons/lesson.ts";
import { day } from "../text/day.ts";
import { plural } from "../text/plural.ts";
import { type AuditedRule, STATUSES } from "./rule-audit.ts";

const TEST_SOURCES = { wording: "from its wording", person: "set by you", model: "proposed by a deep scan" };

/** "35 rules: 3 broken, 5 kept, …". */
export function describeTotals(rules: Pick<AuditedRule, "status">[]): string {
  const counts = STATUSES.map((status) => `${rules.filter((rule) => rule.status === status).length} ${status}`);
  return `${plural(rules.length, "rule")}: ${counts.join(", ")}`;
}

/** What the rules of one file add to a session. */
export function describeCost(rules: AuditedRule[]): string {
  const all = sumBy(rules, ({ tokens }) => tokens);
  const unused = sumBy(rules, ({ status, tokens }) => (status === "unused" ? tokens : 0));
  if (all === 0) return "read only when needed";
  return `about ${plural(all, "token")} a session${unused > 0 ? `, ${unused} of them unused` : ""}`;
}

export function describeNotCounted({ notCounted }: AuditedRule): string {
  if (notCounted.length === 0) return "";
  return `sessions in ${notCounted.join(" and ")}, which ${notCounted.length > 1 ? "do" : "does"} not read this file`;
}

/** What is wrong with a rule, apart from its status. `nameOf` says where another rule or lesson is. */
export function describeNotes(
  { contradicts, repeats, gone, unread }: AuditedRule,
  nameOf: (id: string) => string,
): string[] {
  return [
    ...contradicts.map((id) => `contradicts ${nameOf(id)}`),
    ...repeats.map((id) => `repeats ${nameOf(id)}`),
    ...gone.map((name) => `names ${name}, which is gone`),
    ...unread,
  ];
}

export function namer(rules: AuditedRule[]): (id: string) => string {
  const places = new Map(rules.map(({ id, file, line }) => [id, `${id} (${file.split(/[\\/]/).at(-1)}:${line})`]));
  return (id) => places.get(id) ?? `lesson ${id.slice(0, 8)}`;
}

/** Label and value. */
export function describeRule(rule: AuditedRule, nameOf: (id: string) => string): [string, string][] {
  const { test, before, tokens } = rule;
  const rows: [string, string | false | undefined | null][] = [
    ["written", `${day(rule.since)}, by ${rule.datedBy}; ${plural(rule.families, "conversation")} since`],
    ["before", before > 0 && `${plural(before, "call")} did what it forbids before then`],
    ...rule.byModel.map(({ model, broken, chances }, index): [string, string] => [
      index === 0 ? "by model" : "",
      `${model}: broken ${broken} of ${plural(chances, "time")}`,
    ]),
    ["left out", describeNotCounted(rule)],
    ["cost", tokens > 0 ? `about ${plural(tokens, "token")} in each session` : "its file is read only when needed"],
    ["test", test ? TEST_SOURCES[test.by] : "none: it bans no command, path or tool"],
    ["forbids", test && describeTriggers(test.forbids)],
    ["unless after", test?.first && describeTriggers(test.first)],
    ["kept by", test && describeTriggers(test.keeps)],
    ["but", test?.conditional && "the rule has a condition that calls do not show, so no match counts as broken"],
    ...describeNotes(rule, nameOf).map((note): [string, string] => ["note", note]),
    ["as a check", rule.draft.check && describeCheck(rule.draft.check)],
    ["could go", rule.drop],
  ];
  return rows.flatMap(([label, value]) => (value ? [[label, value]] : []));
}

function describeTriggers(triggers: Triggers): string {
  return labelledTriggers(triggers)
    .map((trigger) => trigger.join(":"))
    .join("  ");
}
