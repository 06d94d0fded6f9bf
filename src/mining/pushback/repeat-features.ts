import type { AgentCue, PersonCue } from "./cues/cue.ts";
import type { Features } from "./linear.ts";
import type { Observation } from "./observe.ts";

// Repeats are few, so only the cues that can mean "again" get large weights. The others count as details.
const AGAIN: PersonCue[] = ["still", "persists", "again", "recurs"];
const INSISTENT_DETAILS = AGAIN.flatMap((cue) => [`${cue} stated`, `${cue} first`]);
const INSISTENT_CUES: (PersonCue | AgentCue)[] = [
  ...AGAIN,
  "toldBefore",
  "stillBroken",
  "notAsked",
  "meant",
  "expected",
  "annoyed",
  "refusal",
  "didYou",
  "admits",
  "confesses",
];

/** How likely a prompt is to be each kind of pushback. */
export interface Chances {
  correction: number;
  failure: number;
}

export const pushbackChance = ({ correction, failure }: Chances) => correction + failure;

/** Pushback is a repeat by its wording, or because it follows pushback like it. `earlier` is latest first. */
export function repeatFeatures({ features, echoes }: Observation, own: Chances, earlier: Chances[]): Features {
  const context = new Set(["always"]);
  const steps = (name: string, value: number, bounds: number[]) => {
    for (const bound of bounds) if (value > bound) context.add(`${name} over ${bound}`);
  };
  const chances = earlier.map(pushbackChance);
  const alike = earlier.map(({ correction, failure }) => correction * own.correction + failure * own.failure);
  steps("last", chances[0] ?? 0, [0.1, 0.25, 0.5, 0.75]);
  steps("recent", Math.max(0, ...chances.slice(1, 4)), [0.25, 0.6]);
  steps("alike", Math.max(0, ...alike.slice(0, 2)), [0.1, 0.3, 0.6]);
  steps("echo", Math.max(0, ...echoes), [0.1, 0.2, 0.3, 0.5]);
  steps(
    "pushback echo",
    Math.max(0, ...echoes.map((echo, index) => echo * (chances[index] ?? 0))),
    [0.05, 0.1, 0.2, 0.4],
  );
  steps("failure", own.failure, [0.5]);
  steps("prompts", earlier.length, [0, 2]);
  const cue = new Set([
    ...INSISTENT_CUES.filter((name) => features.cue?.has(name)),
    ...INSISTENT_DETAILS.filter((name) => features.detail?.has(name)),
  ]);
  return { cue, context, detail: features.cue };
}
