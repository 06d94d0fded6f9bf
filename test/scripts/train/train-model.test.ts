import { expect, test } from "vitest";
import { crossValidate } from "../../../scripts/train/cross-validate.ts";
import { foldsByOwner } from "../../../scripts/train/folds.ts";
import { accuracy } from "../../../scripts/train/measures.ts";
import { regress } from "../../../scripts/train/regress.ts";
import { trainModel } from "../../../scripts/train/train-model.ts";
import { BLANK_TURN } from "../../../scripts/train/written.ts";
import { predict } from "../../../src/signals/pushback/linear.ts";
import { observe } from "../../../src/signals/pushback/observe.ts";

const OWNERS = [..."abcdefgh"];

/** Each owner complains with `complaint`, and otherwise says "carry on". */
function sessionOf(owner, complaint) {
  const texts = Array.from({ length: 24 }, (_, index) => (index % 3 === 1 ? complaint : "carry on"));
  const prompts = Array.from(observe(texts.map((text) => ({ ...BLANK_TURN, text }))), (seen, index) => ({
    ...seen,
    features: { word: seen.features.word, context: new Set(["always"]) },
    label: { verdict: seen.turn.text === complaint ? "correction" : "none", repeat: index > 1 && index % 3 === 1 },
  }));
  return { owner, prompts };
}

test("regression recovers the share of each outcome", () => {
  const features = { context: new Set(["always"]) };
  const examples = [0, 0, 0, 0, 0, 1, 1, 2].map((outcome, index) => ({
    features,
    outcome,
    owner: OWNERS[index],
    weight: 1,
  }));
  const [first, second] = predict(regress(examples, 1e-6), features);
  expect([first, second]).toEqual([expect.closeTo(2 / 8, 2), expect.closeTo(1 / 8, 2)]);
});

test("training is repeatable, and keeps only words that three owners use", () => {
  const sessions = OWNERS.map((owner, index) => sessionOf(owner, index < 2 ? "blorp secret" : "blorp"));
  const model = trainModel(sessions);
  expect([...model.pushback.word.keys()]).toEqual(["blorp", "carry", "on"]);
  expect(trainModel(sessions)).toEqual(model);
});

test("no owner is on both sides of a fold, and each is left out once", () => {
  const folds = foldsByOwner(
    [...OWNERS, ...OWNERS].map((owner) => sessionOf(owner, "blorp")),
    3,
  );
  for (const { seen, unseen } of folds)
    expect(seen.filter(({ owner }) => unseen.some((one) => one.owner === owner))).toEqual([]);
  expect(folds.flatMap(({ unseen }) => unseen)).toHaveLength(16);
});

test("cross-validation judges every labelled prompt once", () => {
  const trials = crossValidate(
    OWNERS.map((owner) => sessionOf(owner, "blorp")),
    4,
  );
  expect(trials).toHaveLength(8 * 24);
  expect(trials.filter(({ label, judged }) => label.verdict !== judged.verdict)).toEqual([]);
});

test("a true case that was never judged counts as missed", () => {
  const outcomes = [
    { claimed: true, actual: true },
    { claimed: true, actual: false },
  ];
  expect(accuracy(outcomes, 4)).toMatchObject({ precision: 0.5, recall: 0.25, f1: 0.333 });
});
