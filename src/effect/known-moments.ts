import type { Lesson } from "../lessons/lesson.ts";

/** The moments that a lesson was accepted on, and those that mining has attributed to it since. */
export function knownMoments(lesson: Lesson, sightings: Map<string, string[]>): string[] {
  return [...new Set([...lesson.bases.flatMap(({ moments }) => moments), ...(sightings.get(lesson.id) ?? [])])];
}
