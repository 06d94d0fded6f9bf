// An agent is given a lesson's summary and problem beside its solution, and both often state the rule again.
import { fitWords } from "../text/fit.ts";
import { plural } from "../text/plural.ts";
import { stem, words } from "../text/tokens.ts";
import type { Rule } from "./lesson.ts";
import { ruleMatcher } from "./repeats.ts";

const DERIVED_SUMMARY_COLUMNS = 100;
const QUOTATION = /["“][^"”]+ [^"”]+["”]/;

/** Stands in for a problem that only quoted the person. */
export const UNQUOTED_PROBLEM = "The user has had to say this before.";

export function summaryOf(solution: string): string {
  return fitWords(solution, DERIVED_SUMMARY_COLUMNS);
}

export function saidProblem(quoted: string, conversations: number): string {
  return `The user had to say ${quoted} in ${plural(conversations, "conversation")}.`;
}

/** Whether a problem is mining's account of what the person typed. */
export function quotesPerson(problem: string): boolean {
  return /^The user\b/.test(problem) && QUOTATION.test(problem);
}

/** An edited rule, without the old solution living on in a summary or problem that the edit left alone. */
export function withoutOldRule(before: Rule, after: Rule): Rule {
  if (after.solution === before.solution) return after;
  const summary = after.summary === before.summary && statesOldRule(before, after.solution);
  const problem = after.problem === before.problem && quotesPerson(before.problem);
  return {
    ...after,
    ...(summary && { summary: summaryOf(after.solution) }),
    ...(problem && { problem: UNQUOTED_PROBLEM }),
  };
}

function statesOldRule({ type, summary, problem, solution }: Rule, newSolution: string): boolean {
  // With no solution, the summary could only state the problem.
  if (solution === "" || summary === summaryOf(solution) || solution.startsWith(summary)) return true;
  const matcher = ruleMatcher();
  const isAboutProblem = matcher.compare(summary, problem).score > matcher.compare(summary, solution).score;
  if (type !== "protocol" && isAboutProblem && !quotesPerson(problem)) return false;
  const stemsOf = (text: string) => new Set(words(text).map(stem));
  const [old, kept] = [stemsOf(solution), stemsOf(newSolution)];
  const holdsDroppedWord = [...stemsOf(summary)].some((word) => old.has(word) && !kept.has(word));
  return holdsDroppedWord || matcher.opposes(summary, newSolution) || matcher.opposes(solution, newSolution);
}
