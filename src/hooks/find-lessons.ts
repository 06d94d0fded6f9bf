import { appliesIn } from "../policy/applies.ts";
import { matchesFailure, parseOutput } from "../policy/match-failure.ts";
import type { IndexedLesson, Row } from "./compiled/index-file.ts";
import { withDeadline } from "./deadline.ts";
import type { Situation } from "./situation.ts";

export function lessonsHere({ index, place }: Situation, rows: Row[]): IndexedLesson[] {
  return rows.map(({ position }) => index.lesson(position)).filter((lesson) => appliesIn(lesson, place));
}

/** The best match first. */
export async function lessonsOnPrompt(situation: Situation, prompt: string): Promise<IndexedLesson[]> {
  const rows = situation.index.section("prompt");
  if (rows.length === 0) return [];
  const { matchingPrompt } = await import("./matching-prompt.ts");
  return lessonsHere(situation, matchingPrompt(rows, prompt));
}

export function lessonsOnFailure(situation: Situation, output: string): IndexedLesson[] {
  const parsed = parseOutput(output, situation.host.userHome);
  return lessonsMatching(situation, situation.index.section("failure"), (row) => matchesFailure(row, parsed));
}

export function lessonsMatching<One extends Row>(situation: Situation, rows: One[], matches: (row: One) => boolean) {
  if (rows.length === 0) return [];
  return lessonsHere(
    situation,
    withDeadline(() => rows.filter(matches)),
  );
}
