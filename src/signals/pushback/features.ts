import { contextFeatures } from "./context-features.ts";
import type { Features } from "./linear.ts";
import type { Reading } from "./reading.ts";
import { START } from "./sentences.ts";

const SHORT_WORDS = 12;
const LONG_WORDS = 45;
const REPLY_WORDS = 4;

/** `echoes` is the overlap with each recent prompt. */
export function featuresOf(reading: Reading, before: Reading | undefined, echoes: number[]): Features {
  const size = reading.length <= SHORT_WORDS ? "short" : reading.length <= LONG_WORDS ? "medium" : "long";
  const cue = new Set<string>(reading.replyCues);
  const detail = new Set<string>();
  for (const sighting of reading.cues) {
    if (sighting.supposed) detail.add(`${sighting.cue} supposed`);
    else {
      cue.add(sighting.cue);
      detail.add(`${sighting.cue} ${sighting.question ? "asked" : "stated"}`);
      if (sighting.sentence === 0) detail.add(`${sighting.cue} first`);
    }
  }
  // One "but" says much in five words, and little in a hundred.
  for (const name of cue) detail.add(`${name} ${size}`);

  return {
    cue,
    detail,
    context: contextFeatures(reading, before, echoes),
    word: reading.words,
    reply: replyOpenings(reading),
  };
}

/** The agent's first few words say how it took the prompt. The rest are about the task, and only add noise. */
function replyOpenings({ reply }: Reading): Set<string> {
  const openings = new Set<string>();
  let opening = "";
  for (const token of reply[0]?.tokens.slice(0, REPLY_WORDS + 1) ?? []) {
    if (token === START) continue;
    opening = opening ? `${opening} ${token}` : token;
    openings.add(opening);
  }
  return openings;
}
