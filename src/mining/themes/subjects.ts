import { once, uniq } from "es-toolkit";
import type { History } from "../../history/history.ts";
import { actReader, clauseWords } from "../../model/acts.ts";
import { Features, type Vector } from "../../model/features.ts";
import { jointScorer, type StoredLinear } from "../../model/linear.ts";
import pushback from "../../model/weights/pushback.json" with { type: "json" };
import { ownEnds } from "../../signals/pushback/observe.ts";
import { clip } from "../../text/clip.ts";
import { setApart } from "../../text/own-words.ts";
import { words } from "../../text/tokens.ts";

/** What people push back about, whatever their project. */
export const SUBJECT_TITLES = {
  broken: "Features that did not work",
  checks: "Failing tests, builds or lint",
  deleting: "Deleting without being asked",
  excess: "Doing more than is needed",
  git: "Commits and branches",
  guessing: "Wrong or unchecked claims",
  hasty: "Editing before discussing",
  looks: "Look and layout",
  misread: "Misreading what you meant",
  omission: "Leaving part of the job out",
  reuse: "Not following the existing code",
  sending: "Pushing without being asked",
  tools: "Which tools to use, and how",
  unasked: "Changes that you did not want",
  unfixed: "Fixes that did not work",
  writing: "Wording, names and length",
};

export type PushbackSubject = keyof typeof SUBJECT_TITLES;
export const SUBJECTS = Object.keys(SUBJECT_TITLES) as PushbackSubject[];

/** A prompt, with the end of the agent's message before it and the start of its answer. */
export interface Exchange {
  text: string;
  pasted?: string | null;
  message?: string;
  answer?: string;
}

export function readExchanges(history: History, prompts: { id: string; session: string }[]) {
  return history.query<Exchange & { id: string }>("themes/exchanges", {
    ids: prompts.map(({ id }) => id),
    sessions: uniq(prompts.map(({ session }) => session)),
  });
}

// Chosen by cross-validation over owners.
const SCALES = { words: 1, stems: 1, characters: 0.8, act: 0.7, pasted: 0.7, answer: 0.7, message: 0.5, flag: 0.5 };
const PASTED_CHARS = 200;
const STEM_CHARS = 4;
const MIN_ACT_STRENGTH = 0.05;

const features = new Features();
const acts = once(() => actReader(pushback.acts.person));

/** Valid until the next call. A stem has one weight wherever it stands, since "padding" says the same from anyone. */
export function subjectFeatures({ text, pasted, message = "", answer = "" }: Exchange): Features {
  const parts = setApart(text, { pasted });
  const own = ownEnds(parts);
  const clauses = clauseWords(own);
  const typed = clauses.flat();
  const strengths = acts().read(clauses).anywhere;
  const addStems = (all: string[], weight: number) =>
    features.addWords("stem", all, { longest: 1, chars: STEM_CHARS, weight });
  features
    .clear()
    .addWords("own", typed, { weight: SCALES.words })
    .addCharacters("own", own, { shortest: 4, longest: 4, weight: SCALES.characters })
    .add("pasted", parts.pasted ? SCALES.flag : 0)
    .add("attached", parts.attached ? SCALES.flag : 0);
  addStems(typed, SCALES.stems);
  addStems(words(clip(parts.pasted, PASTED_CHARS, PASTED_CHARS), { syllables: true }), SCALES.pasted);
  addStems(words(answer, { syllables: true }), SCALES.answer);
  addStems(words(message, { syllables: true }), SCALES.message);
  for (const [act, strength] of strengths.entries()) {
    if (strength >= MIN_ACT_STRENGTH) features.add(`act ${act}`, strength * SCALES.act);
  }
  return features;
}

export interface Guess {
  subject: PushbackSubject;
  probability: number;
}

/** `models` has one for each of `SUBJECTS`, and then one for everything else. */
export function subjectGuesser(models: StoredLinear[]): (features: Vector) => Guess {
  const scoresOf = jointScorer(models);
  return (vector) => {
    const odds = Array.from(scoresOf(vector), Math.exp);
    const best = Math.max(...odds.slice(0, SUBJECTS.length));
    return {
      subject: SUBJECTS[odds.indexOf(best)] as PushbackSubject,
      probability: best / odds.reduce((sum, one) => sum + one),
    };
  };
}
