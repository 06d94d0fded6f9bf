import { anyUseOfTools, findMatches } from "../backtest/find-matches.ts";
import type { PastSession } from "../backtest/past-sessions.ts";
import type { Triggers } from "../lessons/lesson.ts";
import { compileMatcher } from "../policy/compile-matcher.ts";
import { groupBy } from "../text/group-by.ts";
import type { EffectContext } from "./context.ts";

/** One moment at which a rule could have been broken. */
export interface OpportunityMoment {
  family: string;
  atMs: number;
  /** Set for a prompt that matched a keyword: it may be the restatement itself. */
  prompt?: string;
}

interface TimesRow {
  session: string;
  /** Null for prompts. */
  tool: string | null;
  times: number[];
}

/** Reads the opportunities of all rules at once. The result gives those of one of the `choices`, in some sessions. */
export async function opportunityFinder(
  { history, filter, sessions: allSessions }: EffectContext,
  choices: Triggers[],
) {
  const matchers = choices.map((triggers) => compileMatcher({ triggers }));
  // Any use of a tool needs no matcher, and can be most of the history.
  const narrow = matchers.map((matcher) => (anyUseOfTools(matcher).length > 0 ? { ...matcher, tools: [] } : matcher));
  const matched = await findMatches(history, narrow, allSessions, filter);
  const rows = await history.query<TimesRow>("effect/times", { filter, tools: matchers.flatMap(anyUseOfTools) });
  const rowsOf = groupBy(rows, ({ session }) => session);

  return (choice: Triggers, sessions: PastSession[]): OpportunityMoment[] => {
    const inside = new Set(sessions);
    const matches = (matched[choices.indexOf(choice)] ?? [])
      .filter(({ session }) => inside.has(session))
      .map(({ session, atMs, id, on }) => ({
        family: session.family,
        atMs,
        prompt: on.includes("prompt") ? id : undefined,
      }));
    const everyUse: TimesRow["tool"][] =
      Object.keys(choice).length === 0 ? [null] : anyUseOfTools(compileMatcher({ triggers: choice }));
    const uses = sessions.flatMap(({ id, family }) =>
      (rowsOf.get(id) ?? [])
        .filter(({ tool }) => everyUse.includes(tool))
        .flatMap(({ times }) => times.map((atMs) => ({ family, atMs }))),
    );
    return [...matches, ...uses];
  };
}
