import { countBy } from "es-toolkit";
import {
  type Exchange,
  type Guess,
  type PushbackSubject,
  readExchanges,
  SUBJECTS,
  subjectFeatures,
  subjectGuesser,
} from "../../src/mining/themes/subjects.ts";
import type { Vector } from "../../src/model/features.ts";
import type { LabelledHistory } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { fitSoftmax } from "./softmax.ts";
import { writtenLines } from "./written-lines.ts";

const CLASSES = [...SUBJECTS, "other"];
const WANTED_PRECISION = 0.75;
const THRESHOLDS = [0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];
/** Fewer guesses than this say nothing of a threshold, which is then trusted only if it is high. */
const LEAST_GUESSES = 4;
const UNTRIED_THRESHOLD = 0.7;
/** Beyond this many, one owner's prompts about one subject count for less: they repeat one another. */
const FULL_WEIGHT_PROMPTS = 6;

interface Labelled {
  owner: string | undefined;
  /** The main one first. */
  subjects: string[];
  features: Vector;
}

type Trial = Guess & { isRight: boolean };

export async function train(corpus: LabelledHistory[], options: { measure: boolean }) {
  const labels = new Map(
    writtenLines("labelled-subjects.txt").flatMap((line) => {
      const [subjects = "", ...ids] = line.split(" ");
      return ids.map((id) => [id, subjects.split("+")]);
    }),
  );
  const real: (Exchange & Omit<Labelled, "features">)[] = [];
  for (const { read, owner, promptAt } of corpus) {
    await read(async (history) => {
      const prompts = await history.sql<{ id: string; session: string; file: string; line: number }>(
        "SELECT id, session, file, line FROM raw.placed WHERE kind = 'prompt'",
      );
      const subjectsOf = new Map(prompts.map((prompt) => [prompt.id, labels.get(promptAt(prompt)?.id ?? "")]));
      for (const exchange of await readExchanges(history, prompts)) {
        const subjects = subjectsOf.get(exchange.id);
        if (subjects) real.push({ ...exchange, owner, subjects });
      }
    });
  }
  return fitSubjects(real, options);
}

function fitSubjects(real: (Exchange & Omit<Labelled, "features">)[], { measure }: { measure: boolean }) {
  const written = CLASSES.flatMap((subject) =>
    writtenLines(`subjects/${subject}.txt`).map((text) => ({ text, owner: undefined, subjects: [subject] })),
  );
  const all = [...real, ...written].map((one): Labelled => ({ ...one, features: subjectFeatures(one).copy() }));
  const folds = foldsByOwner(all, 10).map(({ seen, unseen }) => {
    const guess = subjectGuesser(fitModels(seen));
    return unseen.map(({ features, subjects }): Trial => {
      const guessed = guess(features);
      return { ...guessed, isRight: subjects.includes(guessed.subject) };
    });
  });
  if (measure) report(folds);
  return { thresholds: thresholdsFor(folds.flat()), models: fitModels(all) };
}

function fitModels(examples: Labelled[]) {
  const groupOf = ({ owner, subjects }: Labelled) => `${owner} ${subjects[0]}`;
  const sizes = countBy(examples, groupOf);
  return fitSoftmax(
    examples.map((one) => ({
      ...one,
      target: CLASSES.indexOf(one.subjects[0] ?? "other"),
      weight: one.owner ? Math.min(1, Math.sqrt(FULL_WEIGHT_PROMPTS / (sizes[groupOf(one)] ?? 1))) : 1,
    })),
    CLASSES.length,
  );
}

const precisionOf = (trials: Trial[]) => trials.filter(({ isRight }) => isRight).length / trials.length;

/** For each subject, the lowest at which enough of its guesses are right. */
function thresholdsFor(trials: Trial[]) {
  const entries = SUBJECTS.map((subject) => {
    const lowest = THRESHOLDS.find((threshold) => {
      const passed = trials.filter((one) => one.subject === subject && one.probability >= threshold);
      return passed.length < LEAST_GUESSES ? threshold >= UNTRIED_THRESHOLD : precisionOf(passed) >= WANTED_PRECISION;
    });
    return [subject, lowest ?? Math.max(...THRESHOLDS)];
  });
  return Object.fromEntries(entries) as Record<PushbackSubject, number>;
}

/** Each fold is judged by thresholds that were chosen on the others. */
function report(folds: Trial[][]): void {
  const passed = folds.flatMap((fold) => {
    const thresholds = thresholdsFor(folds.filter((other) => other !== fold).flat());
    return fold.filter(({ subject, probability }) => probability >= thresholds[subject]);
  });
  const row = (some: Trial[]) => ({ prompts: some.length, right: some.filter(({ isRight }) => isRight).length });
  const rows = SUBJECTS.map((subject) => [subject, row(passed.filter((one) => one.subject === subject))]);
  console.table({ ...Object.fromEntries(rows), "any subject": row(passed), "all pushback": row(folds.flat()) });
}
