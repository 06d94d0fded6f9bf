import { difference } from "es-toolkit";
import type { Lesson } from "../lessons/lesson.ts";
import type { PlacedDraft } from "../mining/draft.ts";
import { weighEvidence } from "../mining/evidence.ts";
import { compileMatcher } from "../policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../policy/match-call.ts";
import { matchesFailure, parseOutput } from "../policy/match-failure.ts";
import { shortId } from "../text/short-id.ts";

const PATTERN_KINDS = ["commandPatterns", "errorPatterns"] as const;
type PatternKind = (typeof PATTERN_KINDS)[number];

/**
 * What is left of a mistake that `lesson` is about: the commands and errors that its triggers do not fire on, and that
 * nobody has decided on. Without this, accepting advice for one command would hide the others and never help with them.
 */
export function uncoveredPart({ candidate, samples }: PlacedDraft, lesson: Lesson, lessons: Lesson[]) {
  if (samples.length < 2 || lesson.type === "protocol" || lesson.status !== "active") return undefined;
  const signature = `${candidate.signature} beyond ${lesson.id}`;
  const related = [lesson, ...lessons.filter(({ bases }) => bases.some((basis) => basis.signature === signature))];
  const listed = (kind: PatternKind) => related.flatMap(({ triggers }) => triggers[kind] ?? []);
  const matchers = related.map((one) => compileMatcher(one));
  const decided = new Set(lessons.flatMap(({ bases }) => bases.flatMap(({ moments }) => moments)));
  const left = samples.filter(
    (sample) =>
      !sample.ids.some((id) => decided.has(id)) &&
      !matchers.some((one) => matchesFailure(one, parseOutput(sample.error)) || matchesCall(one, parseCall(sample))),
  );
  const ids = new Set(left.flatMap((sample) => sample.ids));
  if (ids.size === 0 || ids.size === candidate.evidence.length) return undefined;
  const triggers = PATTERN_KINDS.flatMap((kind) => {
    const added = difference(candidate.triggers[kind] ?? [], listed(kind));
    return added.length > 0 ? [[kind, added]] : [];
  });
  const rest = {
    ...candidate,
    ...weighEvidence(candidate.evidence.filter(({ id }) => ids.has(id))),
    id: `c${shortId(candidate.kind, signature).slice(0, 7)}`,
    signature,
    triggers: Object.fromEntries(triggers),
    why: [`the lesson "${lesson.summary}" is not said for these commands`],
    fixes: candidate.fixes.filter(({ failed }) => ids.has(failed)),
    cost: undefined,
  };
  return { candidate: rest, samples: left } satisfies PlacedDraft;
}
