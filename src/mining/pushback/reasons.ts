import { AGENT_CUES, PERSON_CUES } from "./cues/cue.ts";
import type { Weights } from "./linear.ts";
import type { Observation } from "./observe.ts";

const MAX_REASONS = 3;
const MIN_WEIGHT = 0.1;
const RESTATING_OVERLAP = 0.3;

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
    undoes: "the agent undoes its edit",
  }),
);

/** The few things that spoke most for a verdict of pushback, strongest first. */
export function reasonsFor(
  { features, plain, echoes }: Observation,
  weights: Weights,
  { verdict, repeat }: { verdict: "correction" | "failure"; repeat: boolean },
): string[] {
  const weighed = (["cue", "context"] as const).flatMap((group) =>
    Array.from(features[group] ?? [], (name) => ({
      reason: REASONS.get(name),
      weight: weights[group]?.get(name)?.[verdict === "correction" ? 0 : 1] ?? 0,
    })),
  );
  const strong = weighed.filter(({ weight }) => weight >= MIN_WEIGHT).sort((a, b) => b.weight - a.weight);
  const reasons = new Set([plain && PERSON_CUES[plain.cue], ...strong.map(({ reason }) => reason)]);
  const shown = [...reasons].flatMap((reason) => reason || []).slice(0, MAX_REASONS);
  if (shown.length === 0) shown.push(`is worded like a ${verdict === "failure" ? "failure report" : verdict}`);
  if (repeat && !plain?.repeat && echoes.some((echo) => echo > RESTATING_OVERLAP))
    shown.push("restates an earlier prompt");
  return shown;
}
