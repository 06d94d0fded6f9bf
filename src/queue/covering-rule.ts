import { memoize, sumBy } from "es-toolkit";
import type { Rule } from "../lessons/lesson.ts";
import { ruleMatcher } from "../lessons/repeats.ts";
import type { Candidate } from "../mining/candidate.ts";
import type { PlacedDraft } from "../mining/draft.ts";
import { appliesIn } from "../policy/applies.ts";
import { compileMatcher } from "../policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../policy/match-call.ts";
import { matchesFailure, parseOutput } from "../policy/match-failure.ts";

type Failure = { sample: PlacedDraft["samples"][number]; output: ReturnType<typeof parseOutput> };

/** One command can fail in many ways, so a rule with no error pattern must also share this much of the wording. */
const MIN_WORDING_SIMILARITY = 0.25;

const countOf = (failures: Failure[]) => sumBy(failures, ({ sample }) => sample.ids.length);

function wordingScore(one: Rule, other: Rule): number {
  return ruleMatcher().compare(`${one.problem} ${one.solution}`, `${other.problem} ${other.solution}`).score;
}

/** Finds the rule whose triggers already describe a drafted mistake: a lesson that a person wrote, or an agent's tag. */
export function coveringRuleFinder<Known extends Rule>(rules: Known[]): (draft: PlacedDraft) => Known | undefined {
  const matcherOf = memoize((rule: Known) => compileMatcher(rule));
  const callOf = memoize(parseCall);

  function covers(rule: Known, candidate: Candidate, failures: Failure[]): boolean {
    const { errorPatterns = [], commandPatterns = [] } = rule.triggers;
    const byError = errorPatterns.length > 0;
    if (!byError && (commandPatterns.length === 0 || wordingScore(rule, candidate) < MIN_WORDING_SIMILARITY))
      return false;
    const matcher = matcherOf(rule);
    const covered = failures.filter(
      ({ sample, output }) =>
        (!byError || matchesFailure(matcher, output)) &&
        (commandPatterns.length === 0 || matchesCall(matcher, callOf(sample))),
    );
    return (
      countOf(covered) * 2 > countOf(failures) &&
      candidate.evidence.some(
        ({ project, agent }) => appliesIn(rule, { projects: [project], stacks: undefined, agent }) !== false,
      )
    );
  }

  return ({ samples, candidate }) => {
    if (samples.length === 0 || rules.length === 0) return undefined;
    const failures = samples.map((sample) => ({ sample, output: parseOutput(sample.error) }));
    return rules.find((rule) => covers(rule, candidate, failures));
  };
}
