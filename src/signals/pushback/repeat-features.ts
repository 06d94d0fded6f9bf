import type { AgentCue, PersonCue } from "./cues/cue.ts";
import type { Features } from "./linear.ts";
import type { Observation } from "./observe.ts";

// Repeats are few, so only the cues that can mean "again" are weighed.
export const AGAIN: PersonCue[] = ["still", "persists", "again", "recurs"];
const INSISTENT: (PersonCue | AgentCue | `${PersonCue} ${string}`)[] = [
  ...AGAIN.flatMap((cue) => [cue, `${cue} stated`, `${cue} first`, `${cue} short`] as const),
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
  "retries",
];

/** How likely a prompt is to be each kind of pushback. */
export interface Chances {
  correction: number;
  failure: number;
}

export const pushbackChance = ({ correction, failure }: Chances) => correction + failure;

const MIN_EARLIER_CHANCE = 0.15;
export const MIN_ECHO = 0.25;
const NEAR_PROMPTS = 4;
const ALIKE_PROMPTS = 2;

/** Each bound that a measure passes is a feature, so that a linear model can bend. */
const STEPS = Object.entries({
  last: [0.1, 0.25, 0.5, 0.75],
  streak: [0.3],
  near: [0.25, 0.6],
  alike: [0.1, 0.3, 0.6],
  echo: [0.1, 0.2, 0.3, 0.5],
  pushbackEcho: [0.05, 0.1, 0.2, 0.4],
  failure: [0.5],
  prompts: [2],
} satisfies Record<Measure, number[]>).flatMap(([measure, bounds]) =>
  bounds.map((bound) => ({ measure: measure as Measure, bound, name: `${measure} over ${bound}` })),
);

type Measure = keyof ReturnType<typeof measures>;

/** However sharp a prompt is, it is no repeat without some sign of an earlier time. */
export function mayRepeat({ features, echoes }: Observation, earlier: Chances[]): boolean {
  return (
    AGAIN.some((cue) => features.cue?.has(cue)) ||
    earlier.some((chances) => pushbackChance(chances) > MIN_EARLIER_CHANCE) ||
    echoes.some((echo) => echo > MIN_ECHO)
  );
}

/** Pushback is a repeat by its wording, or because it follows pushback like it. `earlier` is latest first. */
export function repeatFeatures({ features, echoes }: Observation, own: Chances, earlier: Chances[]): Features {
  const measured = measures(echoes, own, earlier);
  const context = new Set(["always"]);
  if (features.context?.has("pasted")) context.add("pasted");
  for (const { measure, bound, name } of STEPS) if (measured[measure] > bound) context.add(name);
  const cue = new Set<string>();
  for (const name of INSISTENT) if (features.cue?.has(name) || features.detail?.has(name)) cue.add(name);
  return { cue, context };
}

function measures(echoes: number[], own: Chances, earlier: Chances[]) {
  const found = {
    last: 0,
    streak: 0,
    near: 0,
    alike: 0,
    echo: 0,
    pushbackEcho: 0,
    failure: own.failure,
    prompts: earlier.length,
  };
  for (const [distance, other] of earlier.entries()) {
    const chance = pushbackChance(other);
    const echo = echoes[distance] ?? 0;
    const alike = other.correction * own.correction + other.failure * own.failure;
    if (distance === 0) found.last = chance;
    else if (distance < NEAR_PROMPTS) found.near = Math.max(found.near, chance);
    if (distance === 1) found.streak = Math.min(found.last, chance);
    if (distance < ALIKE_PROMPTS) found.alike = Math.max(found.alike, alike);
    found.echo = Math.max(found.echo, echo);
    found.pushbackEcho = Math.max(found.pushbackEcho, echo * chance);
  }
  return found;
}
