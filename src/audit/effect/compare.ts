import { findMatches } from "../../backtest/find-matches.ts";
import type { Site } from "../../backtest/sites.ts";
import { type Filter, isSelected } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import type { Triggers } from "../../lessons/lesson.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import type { Recurrence } from "./effect.ts";
import type { Exposure } from "./rates.ts";
import { type Judgement, judge } from "./verdict.ts";

const MAX_QUOTED_CHARS = 300;

/** The part of the history that a rule is measured on. */
export interface Field {
  history: History;
  sites: Site[];
  filter: Filter;
  /** ISO time from which the rule has been in force. */
  since: string;
}

interface ExposureRow extends Exposure {
  isAfter: boolean;
  /** The family had an opportunity other than the restatement itself. */
  foreseen: boolean;
}

/** Of the moments with these ids, those in the field, oldest first. */
export async function recurrencesAmong({ history, sites, filter, since }: Field, ids: string[]): Promise<Recurrence[]> {
  const sessions = new Set(sites.map(({ id }) => id));
  const moments = ids.length > 0 ? await findMoments(history, [...new Set(ids)]) : [];
  return moments
    .filter(({ kind, outcome }) => kind === "prompt" || (kind === "call" && outcome !== "ok"))
    .filter((moment) => sessions.has(moment.session) && isSelected(moment, filter))
    .map(({ id, file, line, at, family, kind, text, paths }) => ({
      ...{ id, file, line, at, family },
      kind: kind === "prompt" ? "restatement" : "failure",
      period: Date.parse(at) < Date.parse(since) ? "before" : "after",
      text: (text ?? paths.join(" ")).slice(0, MAX_QUOTED_CHARS),
    }));
}

/**
 * Compares the recurrences before and after, per the first of the `choices` of opportunity that was there in most
 * of the families where the rule was broken before. Failing that, per the last.
 */
export async function compare(field: Field, recurrences: Recurrence[], choices: Triggers[]) {
  let outcome: { opportunity: Triggers; judgement: Judgement } = { opportunity: {}, judgement: judge([], []) };
  for (const opportunity of choices) {
    const rows = await exposures(field, recurrences, opportunity);
    const before = rows.filter(({ isAfter }) => !isAfter);
    outcome = {
      opportunity,
      judgement: judge(
        before,
        rows.filter(({ isAfter }) => isAfter),
      ),
    };
    const troubled = before.filter((family) => family.recurrences > 0);
    if (2 * troubled.filter(({ foreseen }) => foreseen).length >= troubled.length) break;
  }
  return outcome;
}

async function exposures({ history, sites, filter, since }: Field, recurrences: Recurrence[], triggers: Triggers) {
  const matcher = compileMatcher({ triggers });
  // Any use of a tool needs no matcher, and can be most of the history.
  const anyUseOf = matcher.commands.length + matcher.paths.length === 0 ? matcher.tools : [];
  const matches = await findMatches(history, anyUseOf.length > 0 ? { ...matcher, tools: [] } : matcher, sites, filter);
  return history.query<ExposureRow>("effect/exposures", {
    ...{ filter, since, anyUseOf },
    sessions: sites.map(({ id }) => id),
    recurrences: recurrences.map(({ id }) => id),
    opportunities: matches.map(({ id }) => id),
    everyPrompt: Object.keys(triggers).length === 0,
  });
}
