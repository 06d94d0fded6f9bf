import { parsePrompt, promptScore, SCORE_TO_MATCH } from "../policy/match-prompt.ts";
import { typedText } from "../text/typed-text.ts";
import type { Row, Sections } from "./compiled/index-file.ts";

/** The rows that what the person typed matches, the best first. */
export function matchingPrompt(rows: Sections["prompt"], prompt: string): Row[] {
  const parsed = parsePrompt(typedText(prompt));
  return rows
    .map((row) => ({ position: row.position, score: promptScore(row, parsed) }))
    .filter(({ score }) => score >= SCORE_TO_MATCH)
    .sort((one, other) => other.score - one.score);
}
