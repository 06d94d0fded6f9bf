import { ownWords } from "../../text/own-words.ts";
import { CHINESE_OR_JAPANESE } from "./language/gloss.ts";
import type { Mood } from "./language/mood.ts";
import { clauseSpans, sentencesOf } from "./language/split.ts";
import { isNegated, opposite, type Parsed, parseClause, unsigned } from "./language/terms.ts";
import { findTypos } from "./language/typos.ts";
import { canonical, ROUTINE } from "./language/vocabulary.ts";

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
    pieces: joinHalves(
      sentencesOf(ownWords(prompt.text, { keepInline: true }).replace(MARKDOWN_LINK, "$1")).flatMap(piecesOnce),
      " ",
      isChoice,
    ),
  }));

  const meant = findTypos(counts);
  const termOf = (signed: string) => {
    const term = canonical(meant.get(unsigned(signed)) ?? unsigned(signed));
    return isNegated(signed) ? opposite(term) : term;
  };
  return parsed.map(({ prompt, pieces }) =>
    pieces.map(({ text, sentence, mood, plain, stems }, index) => {
      const terms = [...new Set(stems.slice(0, MAX_TERMS).map(termOf))];
      const typos = stems
        .map(unsigned)
        .filter((stem) => meant.has(stem))
        .map((stem): [string, string] => [stem, meant.get(stem) ?? stem]);
      return { prompt, text, sentence, index, fromEnd: pieces.length - 1 - index, mood, plain, terms, typos };
    }),
  );
}

function piecesOf(sentence: string): Piece[] {
  const pieces = clauseSpans(sentence).map(({ start, end }) => {
    const text = sentence.slice(start, end);
    const { mood, plain, stems } = parseClause(text);
    return { mood, plain, stems, text, sentence };
  });
  return joinHalves(pieces, ", ", (first, second) => isCondition(first, second) || isChoice(first, second));
}

function joinHalves(pieces: Piece[], joint: string, areHalves: (first: Piece, second: Piece) => boolean): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (!last || !areHalves(last, piece)) joined.push(piece);
    else {
      joined[joined.length - 1] = {
        mood: forbids(last) ? "ban" : "order",
        plain: `${last.plain} ${piece.plain}`,
        stems: [...last.stems, ...piece.stems],
        text: last.text + (CHINESE_OR_JAPANESE.test(last.text) ? joint.replace(", ", "，").trim() : joint) + piece.text,
        sentence: last.sentence,
      };
    }
  }
  return joined;
}

const forbids = ({ mood }: Parsed) => mood === "ban" || mood === "reproach";

/** "Before you commit, run the tests" is one instruction. */
function isCondition(first: Parsed, second: Parsed): boolean {
  const opens = /^(?:and |also |please )?(?:before|after|when|whenever|every time|each time)\b/.test(first.plain);
  return (
    opens && first.mood !== "order" && first.mood !== "question" && (second.mood === "order" || second.mood === "ban")
  );
}

/** So are "don't use npm, use pnpm" and "pnpm, not npm", but not "use pnpm, don't add comments". */
function isChoice(first: Parsed, second: Parsed): boolean {
  if (!forbids(first) && !forbids(second)) return false;
  const [refused, chosen] = forbids(first) ? [first, second] : [second, first];
  if (refused.stems.length === 0 || chosen.stems.length === 0 || chosen.stems.some(isNegated)) return false;
  if (refused === second && refused.plain.startsWith("not ")) return true;
  if (chosen.mood !== "order" || !refused.stems.every(isNegated)) return false;
  if (/\binstead\b/.test(chosen.plain)) return chosen === second;
  const onOneSubject =
    /\bus(?:e|ing)\b|^never \S+$/.test(refused.plain) ||
    refused.stems.some((stem) => chosen.stems.includes(unsigned(stem)));
  return onOneSubject && /\b(?:uses?|prefer)\b/.test(chosen.plain);
}

export const isRoutine = ({ terms }: Pick<Clause, "terms">): boolean => terms.every((term) => ROUTINE.has(term));
