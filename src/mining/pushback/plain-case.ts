import type { PersonCue } from "./cues/cue.ts";
import type { Reading } from "./reading.ts";

/** In a longer prompt, a phrase may be a detail of a new task, so the model weighs it with the rest. */
const MAX_PLAIN_TOKENS = 40;

export interface PlainCase {
  cue: PersonCue;
  verdict: "correction" | "failure";
  repeat: boolean;
}

const PLAIN_CUES: PlainCase[] = [
  { cue: "toldBefore", verdict: "correction", repeat: true },
  { cue: "stillBroken", verdict: "failure", repeat: true },
  { cue: "notAsked", verdict: "correction", repeat: false },
  { cue: "didNotWork", verdict: "failure", repeat: false },
  { cue: "whyYou", verdict: "correction", repeat: false },
];

/** The verdict on words that leave no doubt. They are too rare in real histories for the model to learn them well. */
export function plainCase({ cues, length }: Reading): PlainCase | undefined {
  const meant = cues.filter(({ supposed, sentence }) => !supposed && (sentence === 0 || length <= MAX_PLAIN_TOKENS));
  return PLAIN_CUES.find((plain) => meant.some(({ cue }) => cue === plain.cue));
}
