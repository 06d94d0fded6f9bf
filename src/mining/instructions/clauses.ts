import { memoize } from "es-toolkit";
import { append } from "../../text/group-by.ts";
import { ownWords } from "../../text/own-words.ts";
import type { Mood } from "./language/mood.ts";
import { joinSentences, type Piece, piecesOf } from "./language/pieces.ts";
import { sentencesOf } from "./language/split.ts";
import { isNegated, opposite, unsigned } from "./language/terms.ts";
import { findTypos } from "./language/typos.ts";
import { canonical, ROUTINE } from "./language/vocabulary.ts";

export const LONG_PROMPT_CHARS = 1200;
const SENTENCES_AT_AN_END = 4;
const STANDING = /\b(?:always|never|from now on|going forward|remember|whenever)\b/i;
const MAX_TERMS = 24;
const MARKDOWN_LINK = /\[([^[\]\n]{1,100})\]\([^()\s]{1,300}\)/g;

export interface Clause<Source = unknown> {
  prompt: Source;
  /** As typed. */
  text: string;
  sentence: string;
  /** Its place among the prompt's clauses, from 0. */
  index: number;
  /** The same, counted from the last. */
  fromEnd: number;
  mood: Mood;
  plain: string;
  /** Its subject: stems with typos mended and synonyms folded, each signed, in order and once. */
  terms: string[];
  /** The stems that were taken for typos, and what was meant. */
  typos: [typed: string, meant: string][];
}

/** The clauses of each prompt's own words. Typos are told from how the same person spells elsewhere. */
export function readClauses<Source extends { text: string }>(prompts: Source[]): Clause<Source>[][] {
  const distinct: Piece[] = [];
  const piecesOnce = memoize((sentence: string) => {
    const pieces = piecesOf(sentence);
    distinct.push(...pieces);
    return pieces;
  });
  const parsed = prompts.map((prompt) => ({
    prompt,
    pieces: joinSentences(
      sentencesToRead(prompt.text)
        .flatMap(piecesOnce)
        .filter(({ stems }) => stems.length > 0),
    ),
  }));
  const spellings = spellingsOf(distinct);
  return parsed.map(({ prompt, pieces }) =>
    pieces.map(({ text, sentence, mood, plain, stems }, index) => {
      const terms: string[] = [];
      const typos: Clause["typos"] = [];
      for (const stem of stems.slice(0, MAX_TERMS)) {
        const { term = stem, meant } = spellings.get(stem) ?? {};
        if (!terms.includes(term)) terms.push(term);
        if (meant) typos.push([unsigned(stem), meant]);
      }
      return { prompt, text, sentence, index, fromEnd: pieces.length - 1 - index, mood, plain, terms, typos };
    }),
  );
}

/** The middle of a long prompt is a pasted plan or review, of which only a plainly standing rule is of interest. */
function sentencesToRead(text: string): string[] {
  const sentences = sentencesOf(ownWords(text, { keepInline: true }).replace(MARKDOWN_LINK, "$1"));
  if (text.length <= LONG_PROMPT_CHARS) return sentences;
  const atAnEnd = (at: number) => at < SENTENCES_AT_AN_END || at >= sentences.length - SENTENCES_AT_AN_END;
  return sentences.filter((sentence, at) => atAnEnd(at) || STANDING.test(sentence));
}

/** By signed stem: its term, and the stem that was meant if it is a typo. */
function spellingsOf(pieces: Piece[]): Map<string, { term: string; meant?: string }> {
  const signed = new Map<string, number>();
  for (const { stems } of pieces) for (const stem of stems) signed.set(stem, (signed.get(stem) ?? 0) + 1);
  const counts = new Map<string, number>();
  for (const [stem, count] of signed) counts.set(unsigned(stem), (counts.get(unsigned(stem)) ?? 0) + count);
  const typos = findTypos(counts);
  return new Map(
    Array.from(signed.keys(), (stem) => {
      const meant = typos.get(unsigned(stem));
      const term = canonical(meant ?? unsigned(stem));
      return [stem, { term: isNegated(stem) ? opposite(term) : term, meant }];
    }),
  );
}

export const isRoutine = ({ terms }: Pick<Clause, "terms">): boolean => terms.every((term) => ROUTINE.has(term));

/** Gives the items that hold a term, in their order. */
export function indexByTerm<Item extends Pick<Clause, "terms">>(items: Item[]): (term: string) => Item[] {
  const byTerm = new Map<string, Item[]>();
  for (const item of items) for (const term of item.terms) append(byTerm, term, item);
  return (term) => byTerm.get(term) ?? [];
}
