import type { Lesson } from "../../lessons/lesson.ts";
import { appliesIn } from "../../policy/applies.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../../policy/match-call.ts";
import { matchesFailure, parseOutput } from "../../policy/match-failure.ts";
import type { PlacedDraft } from "../draft.ts";

/**
 * Finds the lesson whose triggers already describe a drafted mistake, such as one that a person wrote by hand.
 * A command pattern alone is not enough: one command can fail in many ways.
 */
export function coveringLessonFinder(lessons: Lesson[]): (draft: PlacedDraft) => Lesson | undefined {
  const matchers = lessons
    .filter(({ triggers }) => triggers.errorPatterns?.length)
    .map((lesson) => ({ lesson, matcher: compileMatcher(lesson) }));

  return ({ samples, candidate: { evidence } }) => {
    if (samples.length === 0 || matchers.length === 0) return undefined;
    const failures = samples.map((sample) => ({ call: parseCall(sample), output: parseOutput(sample.error) }));
    return matchers.find(({ lesson, matcher }) => {
      const covered = failures.filter(
        ({ call, output }) =>
          matchesFailure(matcher, output) && (matcher.commands.length === 0 || matchesCall(matcher, call)),
      );
      const applies = evidence.some(
        ({ project, agent }) => appliesIn(lesson, { projects: [project], stacks: undefined, agent }) !== false,
      );
      return applies && covered.length * 2 > failures.length;
    })?.lesson;
  };
}
