import { clauses, sentences } from "../text/sentences.ts";
import { words } from "../text/tokens.ts";
import { type TermWeight, termOf } from "./terms.ts";

/** A term as one history has it. */
export interface Term {
  /** Its weight as learnt, which says whether it is filler. */
  learnt: number;
  /** The square of its weight in this history, where a common term counts for less. */
  square: number;
  /** The ids of the passages that hold it. */
  passages: number[];
}

/** A sentence of a prompt, or a clause of one. */
export interface Passage {
  id: number;
  /** The place of its prompt among the texts. */
  prompt: number;
  text: string;
  sentence: string;
  terms: Term[];
  length: number;
}

/** Terms with their values in a vector of length 1. */
export type Query = Map<Term, number>;

/** A long prompt states its rules near its start or its end. */
const SENTENCES_AT_EACH_END = 12;
const MAX_SENTENCE_CHARS = 400;
const MAX_CLAUSES = 8;
/** Filler is in most passages and finds nothing, so it is left out. */
const MIN_WEIGHT = 0.5;
/** Rarity is judged as if the history had this many more sentences, so that a short one is not all common words. */
const UNSEEN_SENTENCES = 100;

/** The sentences and clauses of some prompts, by their terms. */
export class PromptIndex {
  readonly passagesOf: Passage[][];
  /** How often each sentence was typed. */
  readonly copies = new Map<string, number>();
  readonly #terms = new Map<string, Term>();
  readonly #termOfWord = new Map<string, Term>();
  readonly #weightOf: TermWeight;
  readonly #products: Float32Array;
  readonly #lengths: Float64Array;
  readonly #passages: Passage[] = [];

  constructor(texts: string[], weightOf: TermWeight) {
    this.#weightOf = weightOf;
    const holders = new Map<Term, number>();
    const read = new Map<string, Passage[]>();
    this.passagesOf = texts.map((text, prompt) => {
      const passages: Passage[] = [];
      for (const sentence of endsOf(text)) {
        const cut = sentence.slice(0, MAX_SENTENCE_CHARS);
        const earlier = read.get(cut);
        const own =
          earlier?.map(({ text, terms }) => this.#addPassage(prompt, text, cut, terms)) ?? this.#add(prompt, cut);
        if (!earlier) read.set(cut, own);
        this.copies.set(cut, (this.copies.get(cut) ?? 0) + 1);
        if (!earlier) for (const term of own[0]?.terms ?? []) holders.set(term, (holders.get(term) ?? 0) + 1);
        passages.push(...own);
      }
      return passages;
    });
    for (const term of this.#terms.values()) term.square = this.#square(term.learnt, holders.get(term) ?? 0);
    for (const passage of this.#passages) passage.length = lengthOf(passage.terms);
    this.#products = new Float32Array(this.#passages.length);
    this.#lengths = Float64Array.from(this.#passages, ({ length }) => length);
  }

  /** The distinct terms of a text, without its filler. */
  termsOf(text: string): Term[] {
    const terms: Term[] = [];
    for (const word of words(text)) {
      const term = this.#termOfWord.get(word) ?? this.#newWord(word);
      if (term.learnt >= MIN_WEIGHT && !terms.includes(term)) terms.push(term);
    }
    return terms;
  }

  /** The passage of each prompt that is most like the query, likest first. */
  search(query: Query, minCosine: number): { passage: Passage; cosine: number }[] {
    const products = this.#products;
    const touched: number[] = [];
    for (const [term, value] of query) {
      const product = value * Math.sqrt(term.square);
      for (const id of term.passages) {
        if (products[id] === 0) touched.push(id);
        products[id] = (products[id] as number) + product;
      }
    }
    const best = new Map<number, { passage: Passage; cosine: number }>();
    for (const id of touched) {
      const cosine = (products[id] as number) / (this.#lengths[id] as number);
      products[id] = 0;
      if (cosine <= minCosine) continue;
      const passage = this.#passages[id] as Passage;
      if (cosine > (best.get(passage.prompt)?.cosine ?? 0)) best.set(passage.prompt, { passage, cosine });
    }
    return [...best.values()].sort((a, b) => b.cosine - a.cosine || a.passage.id - b.passage.id);
  }

  /** The sentence, and then its clauses if it has several. */
  #add(prompt: number, sentence: string): Passage[] {
    const passageOf = (text: string, terms: Term[]) => this.#addPassage(prompt, text, sentence, terms);
    const parts = clauses(sentence);
    if (parts.length < 2) return [passageOf(sentence, this.termsOf(sentence))];
    const terms = parts.map((clause) => this.termsOf(clause));
    const whole = passageOf(sentence, [...new Set(([] as Term[]).concat(...terms))]);
    return [whole, ...parts.slice(0, MAX_CLAUSES).map((clause, place) => passageOf(clause, terms[place] ?? []))];
  }

  #addPassage(prompt: number, text: string, sentence: string, terms: Term[]): Passage {
    const passage = { id: this.#passages.length, prompt, text, sentence, terms, length: 0 };
    for (const term of terms) term.passages.push(passage.id);
    this.#passages.push(passage);
    return passage;
  }

  #newWord(word: string): Term {
    const key = termOf(word);
    const learnt = this.#weightOf(key);
    const term = this.#terms.get(key) ?? { learnt, square: this.#square(learnt, 0), passages: [] };
    this.#terms.set(key, term);
    this.#termOfWord.set(word, term);
    return term;
  }

  #square(learnt: number, holders: number): number {
    return learnt * Math.log((this.copies.size + UNSEEN_SENTENCES) / (1 + holders));
  }
}

/** The first and last sentences. The lines between them are never split, which is most of a long prompt. */
function endsOf(text: string): string[] {
  const lines = text.split("\n");
  let [first, last]: [string[], string[]] = [[], []];
  let [top, bottom] = [0, lines.length];
  while (top < bottom && first.length < SENTENCES_AT_EACH_END) first = first.concat(sentences(lines[top++] as string));
  while (top < bottom && last.length < SENTENCES_AT_EACH_END) last = sentences(lines[--bottom] as string).concat(last);
  const all = first.concat(last);
  if (all.length <= 2 * SENTENCES_AT_EACH_END) return all;
  return [...all.slice(0, SENTENCES_AT_EACH_END), ...all.slice(-SENTENCES_AT_EACH_END)];
}

export const lengthOf = (terms: Term[]) => Math.sqrt(terms.reduce((sum, { square }) => sum + square, 0));

/** The direction of the sum of some lists of terms, each of length 1 times its weight. */
export function queryOf(lists: Term[][], weights: number[] = []): Query {
  const query: Query = new Map();
  for (const [place, terms] of lists.entries()) {
    const scale = (weights[place] ?? 1) / lengthOf(terms);
    for (const term of terms) query.set(term, (query.get(term) ?? 0) + Math.sqrt(term.square) * scale);
  }
  const length = Math.hypot(...query.values());
  for (const [term, value] of query) query.set(term, value / length);
  return query;
}

export function cosine(query: Query, { terms, length }: Pick<Passage, "terms" | "length">): number {
  let product = 0;
  for (const term of terms) {
    const value = query.get(term);
    if (value) product += value * Math.sqrt(term.square);
  }
  return product && product / length;
}
