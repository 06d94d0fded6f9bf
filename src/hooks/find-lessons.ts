import { appliesIn } from "../policy/applies.ts";
import { matchesFailure, parseOutput } from "../policy/match-failure.ts";
import type { IndexedLesson, Row } from "./compiled/index-file.ts";
import type { Situation } from "./situation.ts";
import { withDeadline } from "./state/deadline.ts";

const MAX_PLAIN_CHARS = 2_000;

export function lessonsHere({ index, place }: Situation, rows: Row[]): IndexedLesson[] {
  return rows.map(({ position }) => index.lesson(position)).filter((lesson) => appliesIn(lesson, place));
}

/** The best match first. */
export async function lessonsOnPrompt(situation: Situation, prompt: string): Promise<IndexedLesson[]> {
  const rows = situation.index.section("prompt");
  if (rows.length === 0) return [];
  // Setting up the stemmer takes time that other events need not spend.
  const { parsePrompt, promptScore, SCORE_TO_MATCH } = await import("../policy/match-prompt.ts");
  const matching = (text: string) => {
    const parsed = parsePrompt(text);
    return rows
      .map((row) => ({ position: row.position, score: promptScore(row, parsed) }))
      .filter(({ score }) => score >= SCORE_TO_MATCH)
      .sort((one, other) => other.score - one.score);
  };
  // So does telling a person's text from a program's. If all of a plain message matches nothing, no part of it will.
  if (prompt.length < MAX_PLAIN_CHARS && !prompt.includes("<") && matching(prompt).length === 0) return [];
  const { typedText } = await import("../text/typed-text.ts");
  return lessonsHere(situation, matching(typedText(prompt)));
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
