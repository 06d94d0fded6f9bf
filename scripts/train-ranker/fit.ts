import { FEATURE_NAMES, featureReader } from "../../src/mining/instructions/cluster/features.ts";
import { findGroups } from "../../src/mining/instructions/cluster/groups.ts";
import type { Weights } from "../../src/mining/instructions/cluster/rank.ts";
import { readRequests } from "../../src/mining/instructions/requests.ts";
import { promptsOf } from "../../src/mining/instructions/said.ts";
import { groupBy } from "../../src/text/group-by.ts";
import { minimise } from "../train/minimise.ts";
import type { LabelledHistory } from "./histories.ts";
import { lessonOf } from "./measure.ts";

const RIDGE = 1.5;
const LESSON_WEIGHT = 3;
const DAMPING = 0.7;

export interface Example {
  features: number[];
  right: boolean;
  weight: number;
}

/** Every group of a history, and whether it is a labelled lesson. */
export function examplesOf(history: LabelledHistory): Example[] {
  const requests = readRequests(history.said);
  const featuresOf = featureReader(requests);
  const groups = findGroups(requests.instructing, requests.usage).map((group) => {
    const prompts = promptsOf(group.clauses);
    const hit = lessonOf(prompts, history, history.lessons);
    const fit = hit ? hit.cited ** 2 / (hit.lesson.members.length * prompts.length) : 0;
    const general = prompts.filter(({ id }) => history.labels[id]?.general).length / prompts.length;
    return { features: [...featuresOf(group), 1], lesson: hit?.lesson, fit, general };
  });
  // One much-repeated lesson yields dozens of groups, which would otherwise be all that is learned.
  return Array.from(groupBy(groups, ({ lesson }) => lesson)).flatMap(([lesson, alike]) => {
    const totalFit = alike.reduce((sum, { fit }) => sum + fit, 0);
    return alike.map(({ features, fit, general }) => ({
      features,
      right: lesson !== undefined,
      // The list of lessons misses some, so prompts labelled as a general preference count less against a group.
      weight: lesson ? (LESSON_WEIGHT * fit) / totalFit ** DAMPING : 1 - general,
    }));
  });
}

/** Logistic regression with a ridge penalty on all but the bias. */
export function fitWeights(examples: Example[]): Weights {
  const names = [...FEATURE_NAMES, "bias"];
  const point = minimise((at, gradient) => {
    let loss = 0;
    at.forEach((weight, column) => {
      gradient[column] = names[column] === "bias" ? 0 : RIDGE * weight;
      loss += ((gradient[column] ?? 0) * weight) / 2;
    });
    for (const { features, right, weight } of examples) {
      const logOdds = features.reduce((sum, value, column) => sum + value * (at[column] ?? 0), 0);
      loss += weight * Math.log1p(Math.exp(right ? -logOdds : logOdds));
      const error = weight * (1 / (1 + Math.exp(-logOdds)) - Number(right));
      features.forEach((value, column) => {
        gradient[column] = (gradient[column] ?? 0) + error * value;
      });
    }
    return loss;
  }, names.length);
  return Object.fromEntries(names.map((name, column) => [name, Number(point[column]?.toFixed(2))]));
}

/** For each owner, the weights fitted on everyone else's histories. */
export function weightsWithoutOwner(histories: LabelledHistory[]): Map<string, Weights> {
  const byOwner = Array.from(
    groupBy(histories, ({ owner }) => owner),
    ([owner, owned]) => ({ owner, examples: owned.flatMap(examplesOf) }),
  );
  return new Map(
    byOwner.map(({ owner }) => [
      owner,
      fitWeights(byOwner.flatMap((other) => (other.owner === owner ? [] : other.examples))),
    ]),
  );
}
