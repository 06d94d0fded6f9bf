import { spell } from "./spelling.ts";

export const START = "^";
export const END = "$";

export interface Sentence {
  /** Words and commas. `START` stands after any opening "ok, so", and `END` last. */
  tokens: string[];
  question: boolean;
}

// Chinese, Japanese and Korean go by single characters: a dictionary would cost more than all the rest together.
const LETTER = "a-z0-9_\\u00c0-\\u1fff";
const TOKEN = new RegExp(
  `[@/]?[${LETTER}]+(?:['’./\\\\][${LETTER}]+)*|[\\u3040-\\u9fff\\uac00-\\ud7af\\ufffc,，、:：;—–.!?\\n。！？]| - `,
  "g",
);

const MARKS = { comma: /^(?:[,，、:：;—–]| - )/, stop: /^[.!\n。！]/, question: /^[?？]/ };
const FILLERS = new Set("0 ok hmm well so and also oh ah um uh hey please yes now then dude bro man".split(" "));
const MAX_REMEMBERED_PIECES = 50_000;

interface Piece {
  role: "word" | "filler" | "comma" | "stop" | "question";
  tokens: string[];
}

const remembered = new Map<string, Piece>();

function pieceOf(found: string): Piece {
  let piece = remembered.get(found);
  if (!piece) {
    if (remembered.size >= MAX_REMEMBERED_PIECES) remembered.clear();
    piece = readPiece(found);
    remembered.set(found, piece);
  }
  return piece;
}

function readPiece(found: string): Piece {
  if (MARKS.comma.test(found)) return { role: "comma", tokens: [","] };
  if (MARKS.stop.test(found)) return { role: "stop", tokens: [] };
  if (MARKS.question.test(found)) return { role: "question", tokens: [] };
  const tokens = spell(found);
  return { role: FILLERS.has(tokens[0] ?? "") ? "filler" : "word", tokens };
}

export function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (const found of text.toLowerCase().match(TOKEN) ?? []) tokens.push(...pieceOf(found).tokens);
  return tokens;
}

export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let tokens: string[] = [];
  let started = false;
  for (const found of `${text.toLowerCase()}\n`.match(TOKEN) ?? []) {
    const { role, tokens: spelled } = pieceOf(found);
    if (role === "word" && !started) {
      tokens.push(START);
      started = true;
    } else if (tokens.length === 0 && role !== "filler") continue;
    for (const token of spelled) tokens.push(token);
    if (role !== "stop" && role !== "question") continue;
    if (!started) tokens.unshift(START);
    tokens.push(END);
    sentences.push({ tokens, question: role === "question" });
    tokens = [];
    started = false;
  }
  return sentences;
}
