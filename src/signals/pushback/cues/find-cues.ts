import { addPhrases, emptyBook, matchPhrases, type PhraseBook } from "../phrase-book.ts";
import type { Sentence } from "../sentences.ts";
import { chinese } from "./chinese.ts";
import type { AgentCue, Language, PersonCue } from "./cue.ts";
import { english } from "./english.ts";
import { french } from "./french.ts";
import { german } from "./german.ts";
import { japanese } from "./japanese.ts";
import { korean } from "./korean.ts";
import { portuguese } from "./portuguese.ts";
import { russian } from "./russian.ts";
import { spanish } from "./spanish.ts";

const LANGUAGES = [english, chinese, japanese, korean, russian, spanish, portuguese, german, french];

export interface Sighting {
  cue: PersonCue;
  /** The index of its sentence. */
  sentence: number;
  question: boolean;
  /** It follows an "if" or a "make sure". */
  supposed: boolean;
}

// All languages share a book, since people mix them, and a short prompt gives too little to tell them apart.
function bookOf<Cue>(speaker: keyof Language): PhraseBook<Cue> {
  const book = emptyBook<Cue>();
  for (const language of LANGUAGES) {
    for (const [cue, phrases] of Object.entries(language[speaker])) addPhrases(book, cue as Cue, phrases);
  }
  return book;
}

let personBook: PhraseBook<PersonCue> | undefined;
let agentBook: PhraseBook<AgentCue> | undefined;

export function personCues(sentences: Sentence[]): Sighting[] {
  personBook ??= bookOf("person");
  const sightings: Sighting[] = [];
  for (const [sentence, { tokens, question }] of sentences.entries()) {
    let supposed = false;
    let harmlessUntil = 0;
    const found = (cue: PersonCue, end: number) => {
      if (cue === "harmless") harmlessUntil = Math.max(harmlessUntil, end);
      else sightings.push({ cue, sentence, question, supposed });
      supposed ||= cue === "supposing";
    };
    for (let index = 0; index < tokens.length; index = Math.max(index + 1, harmlessUntil)) {
      const before = sightings.length;
      matchPhrases(personBook, tokens, index, found);
      // "No problem" is harmless, and a whole answer too.
      if (harmlessUntil > index) sightings.push(...sightings.splice(before).filter(({ cue }) => cue === "declines"));
    }
  }
  return sightings;
}

export function agentCues(sentences: Sentence[]): Set<AgentCue> {
  agentBook ??= bookOf("agent");
  const cues = new Set<AgentCue>();
  const found = (cue: AgentCue) => cues.add(cue);
  for (const { tokens } of sentences) {
    for (let index = 0; index < tokens.length; index++) matchPhrases(agentBook, tokens, index, found);
  }
  return cues;
}
