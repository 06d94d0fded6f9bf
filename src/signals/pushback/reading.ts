import { clip } from "../../text/clip.ts";
import { setApart } from "../../text/own-words.ts";
import type { AgentCue } from "./cues/cue.ts";
import { agentCues, personCues, type Sighting } from "./cues/find-cues.ts";
import { contentWords } from "./overlap.ts";
import { END, type Sentence, START, sentencesOf, tokensOf } from "./sentences.ts";
import type { Turn } from "./turn.ts";

/** People say what they think at the start or the end of a long prompt. */
const OWN_HEAD_CHARS = 400;
const OWN_TAIL_CHARS = 150;
const PASTED_END_CHARS = 200;

/** A turn with its text taken apart, once, for its own features and its neighbours'. */
export interface Reading {
  turn: Turn;
  own: string;
  sentences: Sentence[];
  words: Set<string>;
  /** In words. */
  length: number;
  cues: Sighting[];
  pasted: string;
  /** The telling words, its own and pasted. */
  content: Set<string>;
  quotes: boolean;
  attached: boolean;
  reply: Sentence[];
  replyCues: Set<AgentCue>;
  /** The agent ends the turn with a question. */
  asks: boolean;
}

export function readTurn(turn: Turn): Reading {
  const parts = setApart(turn.text ?? "");
  const own = clip(parts.own, OWN_HEAD_CHARS, OWN_TAIL_CHARS);
  const sentences = sentencesOf(own);
  const words = new Set<string>();
  let length = 0;
  for (const { tokens } of sentences) {
    for (const token of tokens) {
      if (token === START || token === END) continue;
      words.add(token);
      // A word of Chinese, Japanese or Korean takes about two characters.
      length += token >= "\u3000" ? 0.5 : 1;
    }
  }
  const pastedWords = tokensOf(clip(parts.pasted, PASTED_END_CHARS, PASTED_END_CHARS));
  const reply = sentencesOf(turn.opening ?? "");
  return {
    turn,
    own,
    sentences,
    words,
    length,
    cues: personCues(sentences),
    pasted: parts.pasted,
    content: contentWords(words, pastedWords),
    quotes: parts.quoted !== "",
    attached: parts.attached,
    reply,
    replyCues: agentCues(reply),
    asks: /[?？]/.test(turn.closing ?? ""),
  };
}
