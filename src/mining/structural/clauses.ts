import { ownWords } from "../../text/own-words.ts";
import type { Mood } from "./language/mood.ts";
import { clauseSpans, sentencesOf } from "./language/split.ts";
import { isNegated, opposite, type Parsed, parseClause, unsigned } from "./language/terms.ts";
import { findTypos } from "./language/typos.ts";
import { canonical, ROUTINE } from "./language/vocabulary.ts";

const MAX_TERMS = 24;

export interface Clause<Source = unknown> {
  prompt: Source;
  /** As typed. */
  text: string;
  sentence: string;
  /** Its place among the prompt's clauses, from 0. */
  index: number;
  mood: Mood;
  plain: string;
  /** Its subject: stems with typos mended and synonyms folded, each signed, in order and once. */
  terms: string[];
}

type Piece = Parsed & { text: string; sentence: string };

/** The clauses of each prompt's own words. Typos are told from how the same person spells elsewhere. */
export function readClauses<Source extends { text: string }>(prompts: Source[]): Clause<Source>[][] {
  const bySentence = new Map<string, Piece[]>();
  const counts = new Map<string, number>();
  const piecesOnce = (sentence: string) => {
    const known = bySentence.get(sentence);
    if (known) return known;
    const pieces = piecesOf(sentence);
    bySentence.set(sentence, pieces);
    for (const { stems } of pieces)
      for (const stem of stems) counts.set(unsigned(stem), (counts.get(unsigned(stem)) ?? 0) + 1);
    return pieces;
  };
  const parsed = prompts.map((prompt) => ({
    prompt,
    pieces: sentencesOf(ownWords(prompt.text, { keepInline: true })).flatMap(piecesOnce),
  }));

  const typos = findTypos(counts);
  const termOf = (signed: string) => {
    const term = canonical(typos.get(unsigned(signed)) ?? unsigned(signed));
    return isNegated(signed) ? opposite(term) : term;
  };
  return parsed.map(({ prompt, pieces }) =>
    pieces.map(({ text, sentence, mood, plain, stems }, index) => {
      return { prompt, text, sentence, index, mood, plain, terms: [...new Set(stems.slice(0, MAX_TERMS).map(termOf))] };
    }),
  );
}

function piecesOf(sentence: string): Piece[] {
  const pieces: (Piece & { start: number })[] = [];
  for (const { start, end } of clauseSpans(sentence)) {
    const text = sentence.slice(start, end);
    const { mood, plain, stems } = parseClause(text);
    const piece = { mood, plain, stems, text, sentence, start };
    const last = pieces.at(-1);
    if (last && belongTogether(last, piece)) {
      last.text = sentence.slice(last.start, end);
      last.mood = last.stems.length > 0 && last.mood === "ban" ? "ban" : "order";
      last.plain += ` ${plain}`;
      last.stems = [...last.stems, ...stems];
    } else pieces.push(piece);
  }
  return pieces;
}

const CHOOSES = /\b(?:use|uses|prefer|instead)\b/;
const OPENS_WITH_CONDITION = /^(?:and |also |please )?(?:before|after|when|whenever|every time|each time)\b/;

/** "Don't use npm, use pnpm" is one instruction, and so is "before you commit, run the tests". */
function belongTogether(first: Parsed, second: Parsed): boolean {
  if (OPENS_WITH_CONDITION.test(first.plain))
    return first.mood !== "order" && first.mood !== "question" && second.mood === "order";
  if (first.stems.length === 0 || second.stems.length === 0) return false;
  if (first.mood === "ban") return second.mood === "order" && CHOOSES.test(second.plain);
  return second.mood === "ban" && (second.plain.startsWith("not ") || CHOOSES.test(first.plain));
}

export const isRoutine = ({ terms }: Pick<Clause, "terms">): boolean => terms.every((term) => ROUTINE.has(term));
