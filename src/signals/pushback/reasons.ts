import { AGENT_CUES, PERSON_CUES } from "./cues/cue.ts";
import type { Weights } from "./linear.ts";
import type { Observation } from "./observe.ts";
import { AGAIN, MIN_ECHO } from "./repeat-features.ts";

const MAX_REASONS = 3;
const MIN_WEIGHT = 0.2;

const REASONS = new Map<string, string>(
  Object.entries({
    ...PERSON_CUES,
    ...AGENT_CUES,
    interrupted: "follows an interrupt",
    rejected: "follows a rejected call",
    "via rejection": "is the reason for a rejection",
    "pasted error": "pastes an error",
    attached: "attaches an image or file",
    exclaims: "sounds exasperated",
    "mostly pasted": "is mostly pasted output",
    undoes: "the agent undoes its edit",
  }),
);

/** The few things that spoke most for a verdict of pushback, strongest first. */
export function reasonsFor(
  { features, plain, echoes }: Observation,
  weights: Weights,
  { verdict, repeat }: { verdict: "correction" | "failure"; repeat: boolean },
): string[] {
  const strengths = new Map<string, number>(plain && [[PERSON_CUES[plain.cue], Number.POSITIVE_INFINITY]]);
  for (const group of ["cue", "detail", "context"] as const) {
    for (const name of features[group] ?? []) {
      // A detail, such as "but first", speaks for its cue.
      const cue = group === "detail" ? name.slice(0, name.indexOf(" ")) : name;
      const reason = group === "detail" && !features.cue?.has(cue) ? undefined : REASONS.get(cue);
      const weight = weights[group]?.get(name)?.[verdict === "correction" ? 0 : 1] ?? 0;
      if (reason) strengths.set(reason, (strengths.get(reason) ?? 0) + weight);
    }
  }
  const strong = [...strengths].filter(([, strength]) => strength >= MIN_WEIGHT).sort(([, a], [, b]) => b - a);
  const shown = strong.slice(0, MAX_REASONS).map(([reason]) => reason);
  if (shown.length === 0) shown.push(`is worded like a ${verdict === "failure" ? "failure report" : verdict}`);
  if (!repeat || plain?.repeat) return shown;
  if (echoes.some((echo) => echo > MIN_ECHO)) return [...shown, "restates an earlier prompt"];
  const worded = AGAIN.find((cue) => features.cue?.has(cue));
  return [...new Set([...shown, worded ? PERSON_CUES[worded] : "follows other pushback"])];
}
