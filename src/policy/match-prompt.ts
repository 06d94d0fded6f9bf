import { stem, words } from "../text/tokens.ts";
import type { Matcher } from "./matcher.ts";

const KEYWORD_SCORE = 2;
const UNCOMMON_WORD_SCORE = 1;
export const SCORE_TO_MATCH = 2;

// The request is at one end of a long prompt, and a pasted log holds every word.
const PROMPT_END_CHARS = 4_000;
// A dictionary splits the same Chinese or Japanese word differently in different sentences, so each character
// stands alone in a phrase.
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/g;

/** A prompt, stemmed once for any number of matchers. */
export interface ParsedPrompt {
  phrase: string;
  stems: Set<string>;
}

export function parsePrompt(text: string): ParsedPrompt {
  const long = text.length > 2 * PROMPT_END_CHARS;
  const stems = words(long ? `${text.slice(0, PROMPT_END_CHARS)}\n${text.slice(-PROMPT_END_CHARS)}` : text).map(stem);
  return { phrase: joinStems(stems), stems: new Set(stems) };
}

/** A keyword's stems, spelled as they appear in a parsed prompt. */
export function phraseOf(keyword: string): string {
  return joinStems(words(keyword).map(stem));
}

function joinStems(stems: string[]): string {
  return ` ${stems.join(" ")} `.replace(UNSPACED, " $& ").replace(/ {2,}/g, " ");
}

export function promptScore(matcher: Pick<Matcher, "keywords" | "uncommon">, prompt: ParsedPrompt): number {
  const keywords = matcher.keywords.filter((keyword) => prompt.phrase.includes(keyword));
  const uncommon = matcher.uncommon.filter((word) => prompt.stems.has(word));
  return keywords.length * KEYWORD_SCORE + uncommon.length * UNCOMMON_WORD_SCORE;
}

/** A rule without keywords matches no prompt. */
export function matchesPrompt(matcher: Pick<Matcher, "keywords" | "uncommon">, prompt: ParsedPrompt): boolean {
  return promptScore(matcher, prompt) >= SCORE_TO_MATCH;
}
