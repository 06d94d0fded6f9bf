import type { Audit, Group, PhraseCount, Rate } from "../../audit/audit.ts";
import type { Figure } from "../../audit/selector.ts";
import { commandOf } from "../../audit/selector-command.ts";
import { maskPrivate } from "../../text/mask-private.ts";
import { recurredSince } from "../layout/lesson-sections.ts";
import { shareable } from "./shareable.ts";
import { csvLines } from "./spreadsheet.ts";

const HEADER = ["section", "name", "measure", "value", "of", "per_100", "low", "high", "command"];

type Value = Figure | Rate | number | string | null;

/** One row for each figure, so that a spreadsheet can filter and pivot them. */
export function auditCsv(unmasked: Audit, userHome?: string): string {
  const audit = shareable(unmasked, userHome);
  const { totals, split, per, skills, progress } = audit;
  const { trend: _, keptTyping, ...counts } = totals;
  return csvLines([
    HEADER,
    ...rows("total", "", {
      ...counts,
      kept_typing: keptTyping,
      without_theme: audit.withoutTheme,
      judge: audit.judge.compares,
    }),
    ...audit.themes.flatMap(({ title, times, families, pushback, first, last, change }) =>
      rows("theme", title, { prompts: times, families, pushback, first, last, change }),
    ),
    ...(progress
      ? rows("progress", progress.at, { before: progress.before, after: progress.after, change: progress.change })
      : []),
    ...audit.automated.flatMap(({ reason, ...measures }) => rows("automated", reason, measures)),
    ...audit.requests.flatMap(({ example, routine, ...measures }) =>
      rows(routine ? "routine order" : "reminder", example, measures),
    ),
    ...groupRows("week", audit.weeks),
    ...groupRows("project", audit.projects),
    ...groupRows("agent", audit.agents),
    ...groupRows("model", audit.models),
    ...audit.phraseSets.flatMap((set) => [
      ...phraseRows("phrase set", set),
      ...set.phrases.flatMap((one) => phraseRows("phrase", one)),
    ]),
    ...(split?.rates ?? []).flatMap(({ kind, name, before, after, change }) =>
      rows(`split ${kind}`, name, { before, after, change }),
    ),
    ...(per ? rows("per", per.pattern, { commands: per.commands }) : []),
    ...(per?.rates ?? []).flatMap(({ kind, name, rate }) => rows(`per ${kind}`, name, { prompts: rate })),
    ...audit.stopped.flatMap(({ outcome, calls, next, tools }) => [
      ...rows(outcome, "", { calls }),
      ...next.flatMap(({ step, calls }) => rows(`${outcome} next`, step, { calls })),
      ...tools.flatMap(({ tool, calls }) => rows(`${outcome} tool`, tool, { calls })),
    ]),
    ...skills.loaded.flatMap(({ name, ...measures }) => rows("skill", name, measures)),
    ...skills.missed.flatMap(({ phraseSet, skill, prompts, withoutSkill }) =>
      rows("missed skill", phraseSet, { skill, prompts, without_skill: withoutSkill }),
    ),
    ...skills.unused.flatMap(({ name, last }) => rows("unused skill", name, { last })),
    ...audit.spend.flatMap(({ model, responses, outputTokens, lookups, lookupTokens }) =>
      rows("spend", model, { responses, output_tokens: outputTokens, lookups, lookup_tokens: lookupTokens }),
    ),
    ...audit.candidates.flatMap(({ summary, ...measures }) => rows("candidate", summary, measures)),
    ...audit.rules.flatMap(({ text, status, broken, chances, tokens }) =>
      status === "unknown" ? [] : rows("rule", text, { status, broken, chances, tokens }),
    ),
    ...audit.effects.flatMap((effect) =>
      rows("effect", effect.summary, {
        verdict: effect.verdict,
        since: effect.since,
        recurred: recurredSince(effect),
        opportunities: effect.after.opportunities,
      }),
    ),
  ]);
}

function groupRows(section: string, groups: Group[]) {
  return groups.flatMap(({ name, families, prompts, pushback, repeats }) =>
    rows(section, name, { families, prompts, pushback, repeats }),
  );
}

function phraseRows(section: string, { name, prompts, pushback }: PhraseCount) {
  return rows(section, name, { prompts, pushback });
}

function rows(section: string, name: string, measures: Record<string, Value>): unknown[][] {
  return Object.entries(measures).map(([measure, value]) => {
    if (value === null || typeof value !== "object")
      return [section, name, measure, value, null, null, null, null, null];
    const { of, per100, interval }: Partial<Rate> = value;
    return [
      section,
      name,
      measure,
      value.count,
      of,
      per100,
      interval?.low,
      interval?.high,
      maskPrivate(commandOf(value.open)),
    ];
  });
}
