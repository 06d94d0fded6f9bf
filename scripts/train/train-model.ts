import { repeatChance, type Weighed, weigh } from "../../src/signals/pushback/detect.ts";
import type { Weights } from "../../src/signals/pushback/linear.ts";
import type { Model } from "../../src/signals/pushback/model.ts";
import { mayRepeat, pushbackChance, repeatFeatures } from "../../src/signals/pushback/repeat-features.ts";
import type { Label, Session } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { bestThreshold, logLoss, type Scored } from "./measures.ts";
import { regress } from "./regress.ts";
import type { Example } from "./vocabulary.ts";
import { writtenExamples } from "./written.ts";

const INNER_FOLDS = 4;
const PENALTIES = [6, 12, 24];
const WRITTEN_WEIGHT = 0.5;
const OUTCOMES = { none: 0, machine: 0, correction: 1, failure: 2 } as const;

const written = writtenExamples().map(
  ({ features, verdict }): Example => ({ features, outcome: OUTCOMES[verdict], weight: WRITTEN_WEIGHT }),
);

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
 * Everything is chosen from these sessions alone. The penalties, the thresholds and the repeat stage all learn from the
 * chances that the first stage gives to owners it has not seen, as it will in use.
 */
export function trainModel(sessions: Session[]): Model {
  const folds = foldsByOwner(sessions, INNER_FOLDS);
  const first = tune((penalty) => {
    const cases = folds.map(({ seen, unseen }) => casesOf(unseen, learnPushback(seen, penalty)));
    const scored = cases
      .flat()
      .map(({ chances, label }) => ({ chance: pushbackChance(chances), actual: isPushback(label) }));
    return { cases, scored };
  });
  const second = tune((penalty) => ({
    scored: first.cases.flatMap((unseen) => {
      const weights = learnRepeat(first.cases.filter((fold) => fold !== unseen).flat(), penalty);
      return unseen.map((one) => ({ chance: repeatChance(one, weights), actual: one.label.repeat }));
    }),
  }));
  return {
    pushback: learnPushback(sessions, first.penalty),
    repeat: learnRepeat(first.cases.flat(), second.penalty),
    thresholds: { pushback: first.threshold, repeat: second.threshold },
  };
}

/** The attempt with the best penalty, and its threshold. */
function tune<Attempt extends { scored: Scored[] }>(attempt: (penalty: number) => Attempt) {
  const best = PENALTIES.map((penalty) => ({ penalty, ...attempt(penalty) })).reduce((one, other) =>
    logLoss(other.scored) < logLoss(one.scored) ? other : one,
  );
  return { ...best, threshold: bestThreshold(best.scored) };
}

function learnPushback(sessions: Session[], penalty: number): Weights {
  const examples = sessions.flatMap(({ owner, prompts }) =>
    prompts.flatMap(({ features, label }) =>
      label ? { features, owner, outcome: OUTCOMES[label.verdict], weight: 1 } : [],
    ),
  );
  return regress([...examples, ...written], penalty);
}

function learnRepeat(cases: Case[], penalty: number): Weights {
  const examples = cases
    .filter(({ label, observation, earlier }) => isPushback(label) && mayRepeat(observation, earlier))
    .map(
      ({ observation, chances, earlier, label, owner }): Example => ({
        features: repeatFeatures(observation, chances, earlier),
        owner,
        outcome: label.repeat ? 1 : 0,
        weight: 1,
      }),
    );
  return regress(examples, penalty);
}
