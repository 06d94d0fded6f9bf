import { BUCKETS, type Features, featureIndex, type Vector } from "../../model/features.ts";
import { stem } from "../../text/tokens.ts";

const CODE = /`[^`]*`|(?<!\S)\S{1,200}[/._]\w\S*/g;

/** Where a sentence stands. */
export interface Place {
  /** Among the prompt's own sentences, from 0. */
  index: number;
  sentences: number;
  promptChars: number;
  /** The agent had not yet said or done anything in the session. */
  opensSession: boolean;
}

const band = (count: number, perDoubling = 1) => Math.floor(perDoubling * Math.log2(count + 1));

export function addWording(features: Features, text: string, words: string[]): Features {
  return features
    .addWords("words", words.map(stem))
    .addCharacters("letters", text, { shortest: 4, longest: 4 })
    .addWords("opening", words.slice(0, 2), { weight: 0.5 })
    .add(`first ${words[0]}`, 0.3);
}

export function addPlace(features: Features, { index, sentences, promptChars, opensSession }: Place): Features {
  return features
    .add(`sentences ${band(sentences)}`, 0.4)
    .add(`prompt ${band(promptChars)}`, 0.4)
    .add(`ends ${index === 0} ${index === sentences - 1}`, 0.4)
    .add(`opens ${opensSession}`, 0.4);
}

export function addShape(features: Features, text: string, words: string[]): Features {
  return features
    .add(`length ${band(words.length, 1.5)}`, 0.4)
    .add(`last ${words.at(-1)}`, 0.3)
    .add("question", /[?？]/.test(text) ? 0.6 : 0)
    .add("colon", /[:：]$/.test(text) ? 0.6 : 0)
    .add("digit", /\d/.test(text) ? 0.4 : 0)
    .add("path", /[@#]\S|\S\/\S/.test(text) ? 0.4 : 0)
    .add(`commas ${band(text.match(/[,;，、]/g)?.length ?? 0)}`, 0.4);
}

const ONES = new Float32Array(5).fill(1);
const inRole = (term: number, role: number) => (Math.imul(term + 1, 0x9e3779b1 + 2 * role) >>> 8) % BUCKETS;
const IN_CODE = [featureIndex("in prose"), featureIndex("in code")];

const ofWord = { indexes: new Int32Array(ONES.length), values: ONES };

/**
 * Reads each word's features: its term, its neighbours, its script and length, and whether it is part of a path or of
 * code. They are valid only while `read` runs.
 */
export function mapWordFeatures<Result>(
  text: string,
  words: string[],
  terms: number[],
  read: (word: Vector, at: number) => Result,
): Result[] {
  const code = text.match(CODE)?.join(" ").toLowerCase() ?? "";
  const { indexes } = ofWord;
  return words.map((word, at) => {
    const first = word.charCodeAt(0);
    const script = first < 0x40 ? 0 : first < 0x2e80 ? 1 : first >= 0x3040 && first < 0x30a0 ? 2 : 3;
    indexes[0] = terms[at] as number;
    indexes[1] = inRole(terms[at - 1] ?? 0, 1);
    indexes[2] = inRole(terms[at + 1] ?? 0, 2);
    indexes[3] = inRole(script * 16 + Math.min(word.length, 9), 3);
    indexes[4] = IN_CODE[Number(code.includes(word))] as number;
    return read(ofWord, at);
  });
}
