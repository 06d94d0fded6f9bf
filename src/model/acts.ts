import { clauses, sentences } from "../text/sentences.ts";
import { words } from "../text/tokens.ts";
import { Features, type Vector } from "./features.ts";
import { jointScorer, type StoredLinear, sigmoid } from "./linear.ts";

// An act is what a clause does, such as asking why or admitting a fault. Real labels are too few to teach each wording
// in each language, so acts are learnt from model-written sentences, and the labels only teach what each act is worth.

const PREFIX_CHARS = 4;
const TYPICAL_WORDS = 6;
const ACCENTED = /[\u00c0-\u017f\u0451]/;

/** The words of each clause, between "^" and "$". "Don't" and "dont" are one word, and so are "não" and "nao". */
export function clauseWords(text: string): string[][] {
  const bare = text.replace(/['’]/g, "");
  const plain = ACCENTED.test(bare)
    ? bare
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .normalize()
    : bare;
  const found: string[][] = [];
  for (const sentence of sentences(plain)) {
    for (const clause of clauses(sentence)) {
      const own = words(clause, { syllables: true });
      if (own.length === 0) continue;
      if (/[?？]/.test(clause)) own.push("?");
      found.push(["^", ...own, "$"]);
    }
  }
  return found;
}

const features = new Features();

/** Valid until the next call. */
export function actFeatures(clause: string[]): Vector {
  const each = (TYPICAL_WORDS / (clause.length + 1)) ** 0.25;
  return features
    .clear()
    .addWords("word", clause, { longest: 3, each })
    .addWords("prefix", clause, { longest: 1, chars: PREFIX_CHARS, each: each / 2 })
    .view();
}

/** How strongly a text shows each act, from 0 to 1, in the order of the reader's `names`. */
export interface Acts {
  anywhere: Float32Array;
  /** In its first clause. */
  first: Float32Array;
}

export interface ActReader {
  names: string[];
  read(text: string[][]): Acts;
}

export function actReader(models: Record<string, StoredLinear>): ActReader {
  const names = Object.keys(models);
  const scoresOf = jointScorer(Object.values(models));
  return {
    names,
    read(text) {
      const anywhere = new Float32Array(names.length).fill(Number.NEGATIVE_INFINITY);
      let first = anywhere;
      for (const clause of text) {
        const scores = scoresOf(actFeatures(clause));
        if (first === anywhere) first = scores.slice();
        for (let act = 0; act < names.length; act++) {
          anywhere[act] = Math.max(anywhere[act] as number, scores[act] as number);
        }
      }
      return { anywhere: anywhere.map(strength), first: first.map(strength) };
    },
  };
}

// Real wordings differ from the written ones and score lower, so even odds already count as a clear sign.
const strength = (logOdds: number) => sigmoid(logOdds + 1);
