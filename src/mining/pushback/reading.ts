import { clip } from "../../text/clip.ts";
import { setApart } from "../../text/own-words.ts";
import type { AgentCue } from "./cues/cue.ts";
import { agentCues, personCues, type Sighting } from "./cues/find-cues.ts";
import { contentWords } from "./overlap.ts";
import { type Sentence, sentencesOf } from "./sentences.ts";
import type { Turn } from "./turn.ts";

/** People say what they think at the start or the end of a long prompt. */
const OWN_HEAD_CHARS = 600;
const OWN_TAIL_CHARS = 200;
const PASTED_END_CHARS = 250;
const OPENING_CHARS = 200;

/** A turn with its text taken apart, once, for its own features and its neighbours'. */
export interface Reading {
  turn: Turn;
  own: string;
  sentences: Sentence[];
  /** In tokens. */
  length: number;
  content: Set<string>;
  cues: Sighting[];
  pasted: string;
  pastedSentences: Sentence[];
  quotes: boolean;
  attached: boolean;
  reply: Sentence[];
  replyCues: Set<AgentCue>;
  summary: Sentence[];
  summaryCues: Set<AgentCue>;
}

export function readTurn(turn: Turn): Reading {
  const { own, pasted, quoted, attached } = setApart(turn.text ?? "");
  const sentences = sentencesOf(clip(own, OWN_HEAD_CHARS, OWN_TAIL_CHARS));
  const pastedSentences = sentencesOf(clip(pasted, PASTED_END_CHARS, PASTED_END_CHARS));
  const reply = sentencesOf(turn.opening?.slice(0, OPENING_CHARS) ?? "");
  const summary = turn.summary === turn.opening ? reply : sentencesOf(turn.summary?.slice(0, OPENING_CHARS) ?? "");
  return {
    turn,
    own,
    sentences,
    length: sentences.reduce((sum, { tokens }) => sum + tokens.length - 2, 0),
    content: contentWords([...sentences, ...pastedSentences]),
    cues: personCues(sentences),
    pasted,
    pastedSentences,
    quotes: quoted !== "",
    attached,
    reply,
    replyCues: agentCues(reply),
    summary,
    summaryCues: agentCues(summary),
  };
}
