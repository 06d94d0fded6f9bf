import { meanBy, once } from "es-toolkit";
import { countFamilies } from "../../history/families/count-families.ts";
import { Features, type Vector } from "../../model/features.ts";
import { loadLinear, probability } from "../../model/linear.ts";
import weights from "../../model/weights/failures.json" with { type: "json" };
import { readsAsError } from "../../shell/output.ts";
import type { PlacedFailure } from "../../signals/failures/read-failures.ts";
import { changeKey, commonest } from "./group.ts";

/** A group is a mistake from this probability on. Chosen by cross-validation: see docs/mistakes.md. */
export const MIN_AVOIDABLE = 0.4;
// One check that stops a commit is honest work. In this many conversations, not having run it first is the mistake.
const MIN_FAMILIES_STOPPED_BY_A_HOOK = 3;

const features = new Features();
const model = once(() => loadLinear(weights.group));
const logOdds = (chance: number) => Math.log((chance + 0.02) / (1.02 - chance));

// The first model can say little of an error in words that it has never met. That one recurs says more.
const isPlainError = ({ cause, local, line }: PlacedFailure) => !cause && !local && readsAsError(line);

/** What the failures of a group show together. Valid until the next call. */
export function groupFeatures(failures: PlacedFailure[]): Vector {
  const mended = countFamilies(failures.filter(({ fix }) => fix));
  const [[, alike] = ["", []]] = commonest(
    failures.filter(({ fix }) => fix),
    changeKey,
  );
  return features
    .clear()
    .add("mean", logOdds(meanBy(failures, ({ avoidable }) => avoidable)))
    .add("mended share", mended / countFamilies(failures))
    .add("mended again", Math.log2(Math.max(1, mended)))
    .add("one change again", Number(countFamilies(alike) > 1))
    .add(
      "plain error",
      meanBy(failures, (one) => Number(isPlainError(one))),
    )
    .add("repeats", Math.log2(failures.length / 2))
    .view();
}

/** The probability that a group is one avoidable mistake. */
export function chanceOf(failures: PlacedFailure[], linear = model()): number {
  // An error that shows only behind a pipe may be a file's text, unless a changed command then mended it.
  const reported = failures.filter(({ hidden }) => !hidden);
  const telling = reported.length > 0 ? reported : failures.filter(({ fix }) => fix);
  if (telling.length === 0) return 0;
  const chance = probability(linear, groupFeatures(telling));
  const stopped = reported.filter(({ cause }) => cause === "git hook" || cause === "hook rule");
  return countFamilies(stopped) >= MIN_FAMILIES_STOPPED_BY_A_HOOK ? Math.max(chance, MIN_AVOIDABLE) : chance;
}
