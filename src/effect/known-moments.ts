import { type Marks, withMarks } from "../lessons/evidence-marks.ts";
import type { Lesson } from "../lessons/lesson.ts";

/** The moments that a lesson was accepted on, and those that mining or the person has attributed to it since. */
export function knownMoments(lesson: Lesson, sightings: Map<string, string[]>, marks: Marks): string[] {
  const found = [...lesson.bases.flatMap(({ moments }) => moments), ...(sightings.get(lesson.id) ?? [])];
  return withMarks(found, [], marks).counted;
}
