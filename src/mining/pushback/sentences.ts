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

const PUNCTUATION = new Map<string, "comma" | "stop" | "question">([
  ...[",", "，", "、", ":", "：", ";", "—", "–", " - "].map((mark) => [mark, "comma"] as const),
  ...[".", "!", "\n", "。", "！"].map((mark) => [mark, "stop"] as const),
  ...["?", "？"].map((mark) => [mark, "question"] as const),
]);

const FILLERS = new Set(", 0 ok hmm well so and also oh ah um uh hey please yes now then dude bro man".split(" "));

export function tokensOf(text: string): string[] {
  return (text.toLowerCase().match(TOKEN) ?? []).flatMap(spell);
}

export function sentencesOf(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  let tokens: string[] = [];
  let started = false;
  const close = (question: boolean) => {
    if (tokens.length === 0) return;
    if (!started) tokens.unshift(START);
    tokens.push(END);
    sentences.push({ tokens, question });
    tokens = [];
    started = false;
  };
  for (const found of text.toLowerCase().match(TOKEN) ?? []) {
    const mark = PUNCTUATION.get(found);
    if (mark === "comma") {
      if (tokens.length > 0) tokens.push(",");
    } else if (mark) close(mark === "question");
    else {
      for (const word of spell(found)) {
        if (!started && !FILLERS.has(word)) {
          tokens.push(START);
          started = true;
        }
        tokens.push(word);
      }
    }
  }
  close(false);
  return sentences;
}
