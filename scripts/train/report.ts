import { quantile } from "simple-statistics";
import { groupBy } from "../../src/text/group-by.ts";
import type { Label } from "./corpus.ts";
import type { Trial } from "./cross-validate.ts";
import { languageOf } from "./language.ts";
import { accuracy, share } from "./measures.ts";
import { isPushback } from "./train-model.ts";

const MIN_OWNER_PUSHBACK = 10;

const MEASURES: Record<string, (label: Label) => boolean> = {
  pushback: isPushback,
  correction: ({ verdict }) => verdict === "correction",
  failure: ({ verdict }) => verdict === "failure",
  repeat: ({ repeat }) => repeat,
};

/** A label whose prompt was never read counts as missed, so `labels` are all of them. */
export function printReport(trials: Trial[], labels: Label[]): void {
  const measured = Object.entries(MEASURES).map(([name, holds]) => [
    name,
    measure(trials, holds, labels.filter(holds).length),
  ]);
  console.table(Object.fromEntries(measured));

  const found = trials.filter(({ label, judged }) => isPushback(label) && isPushback(judged));
  const sameKind = found.filter(({ label, judged }) => label.verdict === judged.verdict);
  console.log(`Of the pushback that was found, the share with the right kind: ${share(sameKind.length, found.length)}`);

  console.table(Object.fromEntries(pushbackBy(trials, ({ observation }) => languageOf(observation.turn.text ?? ""))));
  const owners = pushbackBy(trials, ({ owner }) => owner).filter(([, { actual }]) => actual >= MIN_OWNER_PUSHBACK);
  const scores = owners.map(([, { f1 }]) => f1);
  const [least, median, most] = quantile(scores, [0, 0.5, 1]);
  console.log(`Pushback F1 of the ${owners.length} larger owners: ${least} to ${most}, median ${median}`);
}

function measure(trials: Trial[], holds: (label: Label) => boolean, actual?: number) {
  return accuracy(
    trials.map(({ label, judged }) => ({ claimed: holds(judged), actual: holds(label) })),
    actual,
  );
}

function pushbackBy(trials: Trial[], keyOf: (trial: Trial) => string) {
  return Array.from(
    groupBy(trials, keyOf),
    ([key, some]) => [key, { prompts: some.length, ...measure(some, isPushback) }] as const,
  );
}
