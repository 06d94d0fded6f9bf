import { repeatChance, type Weighed, weigh } from "../../src/mining/pushback/detect.ts";
import type { Weights } from "../../src/mining/pushback/linear.ts";
import type { Model } from "../../src/mining/pushback/model.ts";
import { pushbackChance } from "../../src/mining/pushback/repeat-features.ts";
import type { Label, Session } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { bestThreshold } from "./measures.ts";
import { type Example, regress } from "./regress.ts";

const INNER_FOLDS = 3;
const PUSHBACK_PENALTY = 8;
const REPEAT_PENALTY = 4;
const OUTCOMES = { none: 0, machine: 0, correction: 1, failure: 2 } as const;

export type Case = Weighed & { label: Label; owner: string };

export const isPushback = ({ verdict }: { verdict: Label["verdict"] }) => OUTCOMES[verdict] > 0;

/** The labelled prompts of these sessions, weighed. */
export function casesOf(sessions: Session[], weights: Weights): Case[] {
  return sessions.flatMap(({ owner, prompts }) =>
    [...weigh(prompts, weights)].flatMap((weighed, index) => {
      const label = prompts[index]?.label;
      return label ? { ...weighed, label, owner } : [];
    }),
  );
}

/**
 * Everything is chosen from these sessions alone. The thresholds and the repeat stage learn from the chances that the
 * first stage gives to owners it has not seen, as it will in use.
 */
export function trainModel(sessions: Session[]): Model {
  const folds = foldsByOwner(sessions, INNER_FOLDS).map(({ seen, unseen }) => casesOf(unseen, fitPushback(seen)));
  const cases = folds.flat();
  const pushback = bestThreshold(
    cases.map(({ chances, label }) => ({ chance: pushbackChance(chances), actual: isPushback(label) })),
  );
  const repeats = folds.flatMap((unseen) => {
    const weights = fitRepeat(folds.filter((fold) => fold !== unseen).flat());
    return unseen.map((one) => ({
      chance: pushbackChance(one.chances) >= pushback ? repeatChance(one, weights) : 0,
      actual: one.label.repeat,
    }));
  });
  return {
    pushback: fitPushback(sessions),
    repeat: fitRepeat(cases),
    thresholds: { pushback, repeat: bestThreshold(repeats) },
  };
}

function fitPushback(sessions: Session[]): Weights {
  const examples = sessions.flatMap(({ owner, prompts }) =>
    prompts.flatMap(({ features, label }): Example[] =>
      label ? [{ features, owner, outcome: OUTCOMES[label.verdict], weight: 1 }] : [],
    ),
  );
  return regress(examples, PUSHBACK_PENALTY);
}

function fitRepeat(cases: Case[]): Weights {
  const examples = cases
    .filter(({ label }) => isPushback(label))
    .map(
      ({ repeatFeatures, label, owner }): Example => ({
        features: repeatFeatures,
        owner,
        outcome: label.repeat ? 1 : 0,
        weight: 1,
      }),
    );
  return regress(examples, REPEAT_PENALTY);
}
