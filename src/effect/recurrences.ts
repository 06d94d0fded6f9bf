import { difference, partition } from "es-toolkit";
import type { Match } from "../backtest/find-matches.ts";
import type { PastSession } from "../backtest/past-sessions.ts";
import { momentFilter } from "../history/filter.ts";
import { findMoments } from "../history/moments.ts";
import { type Marks, withMarks } from "../lessons/evidence-marks.ts";
import type { Lesson } from "../lessons/lesson.ts";
import type { EffectContext } from "./context.ts";
import { isAboutFailure } from "./derive-opportunity.ts";
import type { Recurrence } from "./effect.ts";
import type { FindRestatements } from "./restatements.ts";

const MAX_QUOTED_CHARS = 300;

/** Reads the moments of all rules at once. The result gives one rule's recurrences in its sessions, oldest first. */
export async function recurrenceFinder({ history, filter }: EffectContext, allIds: string[]) {
  const moments = (await findMoments(history, [...new Set(allIds)]))
    .filter(({ kind, outcome }) => kind === "prompt" || (kind === "call" && outcome !== "ok"))
    .filter(await momentFilter(history, filter));
  return (ids: string[], sessions: PastSession[], since: string): Recurrence[] => {
    const [wanted, inside] = [new Set(ids), new Set(sessions.map(({ id }) => id))];
    return moments
      .filter(({ id, session }) => wanted.has(id) && inside.has(session))
      .map(({ id, file, line, at, family, kind, text, paths }) => ({
        ...{ id, file, line, at, family },
        kind: kind === "prompt" ? "restatement" : "failure",
        period: Date.parse(at) < Date.parse(since) ? "before" : "after",
        text: (text ?? paths.join(" ")).slice(0, MAX_QUOTED_CHARS),
      }));
  };
}

/** The ids of the moments at which a lesson came up, and of the prompts that only may have restated it. */
export function lessonMoments(
  lesson: Lesson,
  { known, oneSided, marks }: { known: string[]; oneSided: Set<string>; marks: Marks },
  matches: Match[],
  restatementsOf: FindRestatements,
) {
  const { summary, solution, bases } = lesson;
  const { sure, doubtful } = restatementsOf({
    // A summary is often the start of the solution, cut short.
    text: solution.includes(summary.replace(/[.…]+$/, "")) ? solution : `${summary}\n${solution}`,
    fallback: isAboutFailure(lesson) ? undefined : solution,
    evidence: bases.flatMap(({ moments }) => moments).filter((id) => !oneSided.has(id) && marks.get(id) !== false),
  });
  const [uncounted, sighted] = partition(known, (id) => oneSided.has(id));
  const counted = [...sighted, ...sure, ...repeatedFailures(lesson, matches).map(({ id }) => id)];
  return { ...withMarks(counted, difference([...doubtful, ...uncounted], counted), marks), oneSided: uncounted };
}

// With both kinds of pattern, both must match: "command not found" alone is not this mistake.
function repeatedFailures(lesson: Lesson, matches: Match[]): Match[] {
  const { errorPatterns, commandPatterns } = lesson.triggers;
  if (!isAboutFailure(lesson)) return [];
  return matches.filter(
    ({ outcome, on }) =>
      outcome === "failed" && (!errorPatterns || on.includes("failure")) && (!commandPatterns || on.includes("call")),
  );
}
