import { featuresOf } from "./features.ts";
import type { Features } from "./linear.ts";
import { overlap } from "./overlap.ts";
import { type PlainCase, plainCase } from "./plain-case.ts";
import { type Reading, readTurn } from "./reading.ts";
import type { Turn } from "./turn.ts";

/** A prompt is compared with this many before it, so that a long session costs no more for each. */
export const RECENT_PROMPTS = 12;

/** All that the detector knows of a prompt, before any weight is applied. */
export interface Observation {
  turn: Turn;
  features: Features;
  plain: PlainCase | undefined;
  /** The overlap with each recent prompt, latest first. */
  echoes: number[];
}

/** One observation for each prompt of one session. */
export function* observe(turns: Turn[]): Generator<Observation> {
  const recent: Reading[] = [];
  let before: Reading | undefined;
  for (const turn of turns) {
    const reading = readTurn(turn);
    if (turn.id !== null) {
      const echoes = recent.map((earlier) => overlap(reading.content, earlier.content));
      yield { turn, features: featuresOf(reading, before, echoes), plain: plainCase(reading, before), echoes };
      if (recent.unshift(reading) > RECENT_PROMPTS) recent.pop();
    }
    before = reading;
  }
}
