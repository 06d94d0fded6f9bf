import { decide, type Judgement } from "../../src/signals/pushback/detect.ts";
import type { Session } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type Case, casesOf, trainModel } from "./train-model.ts";

export type Trial = Case & { judged: Judgement };

/** Judges each owner's prompts with a model that was trained, from the vocabulary to the thresholds, without them. */
export function crossValidate(sessions: Session[], folds?: number): Trial[] {
  return foldsByOwner(sessions, folds).flatMap(({ seen, unseen }) => {
    const model = trainModel(seen);
    return casesOf(unseen, model.pushback).map((one) => ({ ...one, judged: decide(one, model) }));
  });
}
