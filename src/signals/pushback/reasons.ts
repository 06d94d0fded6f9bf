import { featureIndex } from "../../model/features.ts";
import type { Linear } from "../../model/linear.ts";
import { ACT_INDEXES, SCALES } from "./features.ts";
import type { ActReaders, Observation } from "./observe.ts";

const MAX_REASONS = 3;
const MIN_ACT_STRENGTH = 0.5;
const MIN_LOG_ODDS = 0.1;
const MIN_RESTATING_LIKENESS = 0.3;
const MIN_EARLIER_PUSHBACK = 0.3;

/** How an act or a fact of the context is shown, where it speaks for pushback. */
const REASONS: Record<string, string> = {
  told: "says it was said before",
  still: "says it is still so",
  why: "asks why",
  doubt: "doubts the work",
  checks: "checks on what the agent did",
  points: "points at what the agent did",
  no: "contradicts",
  stop: "says stop or wait",
  forbids: "says what not to do",
  undo: "asks to undo it",
  instead: "asks for another way",
  meant: "explains what was meant",
  dislikes: "dislikes the result",
  annoyed: "sounds annoyed",
  broken: "says it does not work",
  unseen: "does not see the result",
  error: "reports an error",
  admits: "the agent admits a fault",
  concedes: "the agent concedes the point",
  complies: "the agent changes course",
  diagnoses: "the agent finds a fault",
  investigates: "the agent looks for a fault",
  retries: "the agent has another go",
  interrupted: "follows an interrupt",
  rejected: "follows a rejected call",
  "via rejection": "is the reason for a rejection",
  "mostly pasted": "is mostly pasted output",
  attached: "attaches an image or file",
  undoes: "the agent undoes its edit",
};

/** The few things that spoke most for a verdict of pushback, strongest first. A repeat comes with its `echoes`. */
export function reasonsFor(
  { acts, context }: Observation,
  verdict: "correction" | "failure",
  echoes: Record<string, number> | undefined,
  { pushback, readers }: { pushback: Linear; readers: ActReaders },
): string[] {
  const weightAt = (index = 0) => (pushback.weights[index] as number) * pushback.unit;
  const shares = context.map((name) => ({ name, logOdds: weightAt(featureIndex(name)) * SCALES.context }));
  for (const speaker of ["person", "agent"] as const) {
    const [{ anywhere, first }, indexes] = [acts[speaker], ACT_INDEXES[speaker]];
    for (const [act, name] of readers[speaker].names.entries()) {
      const strength = anywhere[act] as number;
      if (strength < MIN_ACT_STRENGTH) continue;
      const sum = strength * weightAt(indexes.anywhere[act]) + (first[act] as number) * weightAt(indexes.first[act]);
      shares.push({ name, logOdds: sum * SCALES.act });
    }
  }
  const strong = shares.filter(({ logOdds }) => logOdds >= MIN_LOG_ODDS).sort((a, b) => b.logOdds - a.logOdds);
  const shown = strong.flatMap(({ name }) => REASONS[name] ?? []).slice(0, MAX_REASONS);
  if (shown.length === 0) shown.push(`is worded like a ${verdict === "failure" ? "failure report" : verdict}`);
  const [alike = 0, earlier = 0] = [echoes?.["like person"], echoes?.["pushback at most"]];
  if (alike >= MIN_RESTATING_LIKENESS) shown.push("restates an earlier prompt");
  else if (earlier >= MIN_EARLIER_PUSHBACK) shown.push("follows other pushback");
  return shown;
}
