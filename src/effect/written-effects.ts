import { resolve } from "node:path";
import { reachOf } from "../backtest/past-sessions.ts";
import { countFamilies } from "../history/families/count-families.ts";
import { withMarks } from "../lessons/evidence-marks.ts";
import { compareWith } from "../lessons/files/stated.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { describeOpportunity } from "../lessons/opportunity-text.ts";
import { scopesNamed } from "../lessons/scope.ts";
import { groupBy } from "../text/group-by.ts";
import { compare } from "./compare.ts";
import type { EffectContext } from "./context.ts";
import { commitTimes, dateRule, type Timed } from "./date-rule.ts";
import { EVERY_PROMPT } from "./derive-opportunity.ts";
import type { WrittenRuleEffect } from "./effect.ts";
import { headline } from "./headline.ts";
import { opportunityFinder } from "./opportunities.ts";
import { recurrenceFinder } from "./recurrences.ts";

// A rule that came up in one conversation has no before and after to compare.
const MIN_FAMILIES = 2;

/** The effect of each written rule that the person has also had to say. One that is also a lesson is left to that. */
export async function writtenEffects(
  context: EffectContext,
  rules: WrittenRule[],
  lessons: Lesson[],
): Promise<WrittenRuleEffect[]> {
  const restated = rules
    .map((rule) => {
      const found = context.restatementsOf({ text: rule.text, source: "file" });
      const { counted, doubtful } = withMarks(found.sure, found.doubtful, context.marksOn(rule));
      return { rule, sure: counted, doubtful };
    })
    .filter(({ rule, sure }) => sure.length >= MIN_FAMILIES && !lessons.some(compareWith([rule]).stating));
  if (restated.length === 0) return [];
  const rows = await context.history.query<Timed & { path: string; cwd: string | null }>("effect/rule-file-edits");
  const editsOf = groupBy(rows, ({ cwd, path }) => resolve(cwd ?? "", path));

  const findRecurrences = await recurrenceFinder(
    context,
    restated.flatMap(({ sure, doubtful }) => [...sure, ...doubtful]),
  );
  const findOpportunities = await opportunityFinder(context, [EVERY_PROMPT]);

  const effects: WrittenRuleEffect[] = [];
  for (const [file, inFile] of groupBy(restated, ({ rule }) => rule.file)) {
    let committed: Map<number, number> | undefined;
    for (const { rule, sure, doubtful } of inFile) {
      const sessions = reachOf({ ...rule, scopes: scopesNamed(rule.scope), stacks: [] }, context.sessions).inside;
      const moments = findRecurrences(sure, sessions, context.host.now().toISOString());
      if (countFamilies(moments) < MIN_FAMILIES) continue;
      committed ??= commitTimes(file, context.host.env);
      const timed = moments.map(({ family, at }) => ({ family, at: Date.parse(at) }));
      const dated = dateRule(rule, committed, editsOf.get(resolve(file)) ?? [], timed);
      const since = new Date(dated.since).toISOString();
      const recurrences = findRecurrences(sure, sessions, since);
      const { opportunity, judgement } = compare(recurrences, since, [EVERY_PROMPT], (choice) =>
        findOpportunities(choice, sessions),
      );
      effects.push({
        source: "file",
        id: rule.id,
        ...{ summary: rule.text, scope: rule.scope, file, line: rule.line, since, datedBy: dated.datedBy },
        lastSeen: recurrences.at(-1)?.at ?? null,
        headline: headline("Written down on", since, recurrences, context.host.now()),
        ...judgement,
        opportunity: { triggers: opportunity, description: describeOpportunity(opportunity), edited: false },
        recurrences,
        doubtful: findRecurrences(doubtful, sessions, since),
      });
    }
  }
  return withoutCopies(effects);
}

/** CLAUDE.md and AGENTS.md often say the same, or are one file. The earliest writing counts. */
function withoutCopies(effects: WrittenRuleEffect[]): WrittenRuleEffect[] {
  const oldestFirst = effects.toSorted((one, other) => one.since.localeCompare(other.since));
  const alike = groupBy(oldestFirst, ({ recurrences }) => recurrences.map(({ id }) => id).join());
  return [...alike.values()].flatMap((copies) => copies.slice(0, 1));
}
