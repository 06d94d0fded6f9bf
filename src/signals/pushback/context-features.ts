import type { PersonCue } from "./cues/cue.ts";
import { agentCues } from "./cues/find-cues.ts";
import type { Reading } from "./reading.ts";
import { sentencesOf } from "./sentences.ts";

const FAULT = /error|fail|exception|fatal|panic|traceback|denied|not found|invalid/i;
const PRESUMING = new Set<PersonCue>(["refusal", "youDid"]);
const FEW_WORDS = 12;

/** What a prompt looks like and what happened around it. Almost none of this depends on its language. */
export function contextFeatures(reading: Reading, before: Reading | undefined, echoes: number[]): Set<string> {
  const { turn, sentences, own, pasted, length } = reading;
  const features = new Set([
    "always",
    `via ${turn.via}`,
    `length ${band(length, [0, 1, 3, 6, 12, 25, 60, 120])}`,
    `echo ${band(Math.max(0, ...echoes), [0, 0.15, 0.3, 0.5])}`,
    `edits after ${band(turn.edits, [0, 2, 8])}`,
  ]);
  const note = (name: string, holds: unknown) => holds && features.add(name);
  note("pasted", pasted);
  note("mostly pasted", pasted && length < FEW_WORDS);
  note("pasted error", FAULT.test(pasted));
  note("quotes", reading.quotes);
  note("attached", reading.attached);
  note("opens with question", sentences[0]?.question);
  note("ends with question", sentences.at(-1)?.question);
  note("exclaims", /[?!？！]{2}/.test(own));
  note("trails off", own.includes(".."));
  note("slash command", own.startsWith("/"));
  note("reworks", turn.reworks);
  note("undoes", turn.undoes);
  // A first prompt has nothing to push back on, unless its words show that the conversation began elsewhere.
  note("first", !before && !reading.cues.some(({ cue, sentence }) => sentence === 0 && PRESUMING.has(cue)));
  if (!before) return features;

  const { interrupted, rejected, edits, summary, closing } = before.turn;
  const gaveCode = closing?.includes("```");
  note("interrupted", interrupted);
  note("rejected", rejected);
  note("unanswered", closing === null);
  note("asked", before.asks);
  note("answers no", before.asks && reading.cues.some(({ cue }) => cue === "refusal"));
  note("given code", gaveCode);
  note("given code, pasted", gaveCode && pasted);
  note("told done", agentCues(sentencesOf(summary ?? "")).has("claimsDone"));
  features.add(`edits before ${band(edits, [0, 2, 8])}`);
  return features.add(`pause ${band(turn.pauseSeconds, [5, 20, 60, 300, 1800])}`);
}

/** Names the first bound that a value stays within. */
function band(value: number, bounds: number[]): string {
  return String(bounds.find((bound) => value <= bound) ?? "more");
}
