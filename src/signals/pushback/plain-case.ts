import type { Verdict } from "../../history/moments.ts";
import type { PersonCue } from "./cues/cue.ts";
import type { Reading } from "./reading.ts";

/** In a longer prompt, a phrase may be a detail of a new task, so the model weighs it with the rest. */
const MAX_PLAIN_WORDS = 40;

export interface PlainCase {
  cue: PersonCue;
  verdict: Verdict;
  repeat: boolean;
}

/** The first that is found decides. */
const PLAIN_CUES: PlainCase[] = [
  { cue: "toldBefore", verdict: "correction", repeat: true },
  { cue: "stillBroken", verdict: "failure", repeat: true },
  { cue: "notAsked", verdict: "correction", repeat: false },
  { cue: "didNotWork", verdict: "failure", repeat: false },
  { cue: "whyYou", verdict: "correction", repeat: false },
];

const HARMLESS: PlainCase = { cue: "declines", verdict: "none", repeat: false };

/** The verdict on words that leave no doubt. They are too rare in real histories for the model to learn them well. */
export function plainCase(
  { turn, cues, sentences, length, pasted }: Reading,
  before: Reading | undefined,
): PlainCase | undefined {
  if (cues.length === 0) return undefined;
  if (sentences.length === 1 && !pasted && turn.via !== "rejection" && cues.some(({ cue }) => cue === HARMLESS.cue)) {
    // A bare "no" that stops the agent at work is no answer, unless it had asked something.
    return before?.turn.interrupted && !before.asks ? undefined : HARMLESS;
  }
  const meant = new Set<PersonCue>();
  for (const { cue, supposed, sentence } of cues) {
    if (!supposed && (sentence === 0 || length <= MAX_PLAIN_WORDS)) meant.add(cue);
  }
  return PLAIN_CUES.find(({ cue }) => meant.has(cue));
}
