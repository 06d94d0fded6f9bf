import { mean } from "es-toolkit";
import { loadLinear, probability, storeLinear } from "../../src/model/linear.ts";
import { loadMatcher } from "../../src/model/matcher.ts";
import {
  loadRestatements,
  RestatementSearch,
  type RuleSource,
  type StoredRestatements,
  sureAmong,
} from "../../src/model/restatements.ts";
import shippedWeights from "../../src/model/weights/matcher.json" with { type: "json" };
import type { LabelledHistory } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type PromptHistory, readPromptHistories } from "./labelled-lessons.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { share } from "./measures.ts";
import { trainMoods } from "./moods.ts";
import { learnTermWeights } from "./term-weights.ts";
import { writtenLines } from "./written-lines.ts";

const THRESHOLDS = { alone: 0.2, withEvidence: 0.3, doubtful: 0.1, plain: { lesson: 0.35, file: 0.7 } };
const FIT = { penalty: 0.3, iterations: 150 };
const EVIDENCE_PROMPTS = 2;
/** Each history is also searched for every fifth of the rules that nobody typed. */
const UNTYPED_RULES = { stride: 5, weight: 0.12 };

/** One search for one rule. */
interface Trial {
  owner: string;
  kind: "alone" | "withEvidence" | "untyped";
  /** How many prompts there are to find. */
  size: number;
  suspects: (Example & { canBeSure: () => boolean; chance: number })[];
}

export async function train(corpus: LabelledHistory[], { measure }: { measure: boolean }): Promise<StoredRestatements> {
  const histories = await readPromptHistories(corpus);
  const untyped = writtenLines("file-rules.txt");
  const blank = storeLinear(0, new Map());
  // Each history is searched with term weights and moods that have not seen its owner, as it will be in use.
  const trials = foldsByOwner(histories).flatMap(({ seen, unseen }) => {
    const untrained = { alone: blank, withEvidence: blank, thresholds: THRESHOLDS };
    const model = loadRestatements({ ...untrained, moods: trainMoods(seen) });
    const matcher = loadMatcher({ ...shippedWeights, terms: learnTermWeights(seen) });
    return unseen.flatMap((history) => {
      const { prompts } = history;
      const search = new RestatementSearch(
        prompts.map(({ own }) => own),
        model,
        matcher,
      );
      return trialsOf(
        history,
        search,
        untyped.filter((_, place) => (place + prompts.length) % UNTYPED_RULES.stride === 0),
      );
    });
  });
  if (measure) report(trials);
  return { thresholds: THRESHOLDS, ...fitBoth(trials), moods: trainMoods(histories) };
}

function trialsOf({ owner, lessons }: PromptHistory, search: RestatementSearch, untypedRules: string[]): Trial[] {
  const trial = (kind: Trial["kind"], rule: string, members: number[], size: number, evidence: number[] = []) => ({
    ...{ owner, kind, size },
    suspects: search.suspects(rule, evidence).map((suspect) => {
      const isMember = members.includes(suspect.passage.prompt);
      // A much repeated lesson must not decide, so each of its prompts counts for less.
      const weight = isMember ? 2 / Math.sqrt(size) : kind === "untyped" ? UNTYPED_RULES.weight : 1;
      const canBeSure = () => search.atMost(rule, suspect) === "sure";
      return { owner, features: suspect.features, target: Number(isMember), weight, canBeSure, chance: 0 };
    }),
  });
  return [
    ...lessons.map(({ rule, members, size }) => trial("alone", rule, members, size)),
    ...lessons
      .filter(({ members }) => members.length > EVIDENCE_PROMPTS)
      .map(({ rule, members, size }) =>
        trial("withEvidence", rule, members, size - EVIDENCE_PROMPTS, members.slice(0, EVIDENCE_PROMPTS)),
      ),
    ...untypedRules.map((rule) => trial("untyped", rule, [], 0)),
  ];
}

const modelFor = ({ kind }: Trial) => (kind === "withEvidence" ? kind : "alone");

function fitBoth(trials: Trial[]) {
  const fitted = (name: ReturnType<typeof modelFor>) =>
    fitLogistic(
      trials.flatMap((trial) => (modelFor(trial) === name ? trial.suspects : [])),
      FIT,
    );
  return { alone: fitted("alone"), withEvidence: fitted("withEvidence") };
}

/** Means over lessons, so that one much repeated lesson does not decide. */
function report(trials: Trial[]): void {
  for (const { seen, unseen } of foldsByOwner(trials)) {
    const { alone, withEvidence } = fitBoth(seen);
    const models = { alone: loadLinear(alone), withEvidence: loadLinear(withEvidence) };
    for (const trial of unseen) {
      for (const suspect of trial.suspects) suspect.chance = probability(models[modelFor(trial)], suspect.features);
    }
  }
  const counts = (kind: Trial["kind"], basis: RuleSource | "evidence") =>
    trials
      .filter((trial) => trial.kind === kind)
      .map(({ size, suspects }) => {
        const likely = suspects.filter(({ chance }) => chance >= THRESHOLDS.doubtful);
        const sure = sureAmong(
          likely.map((one) => ({ ...one, canBeSure: one.canBeSure() })),
          basis,
          THRESHOLDS,
        );
        return { size, claimed: sure.length, right: sure.filter(({ target }) => target === 1).length };
      });
  const figures = (each: ReturnType<typeof counts>) => ({
    lessons: each.length,
    precision: share(mean(each.flatMap(({ right, claimed }) => (claimed ? right / claimed : []))), 1),
    recall: share(mean(each.map(({ right, size }) => right / size)), 1),
    f1: share(mean(each.map(({ right, claimed, size }) => (2 * right) / (claimed + size))), 1),
  });
  console.table({
    "a lesson with evidence": figures(counts("withEvidence", "evidence")),
    "a lesson alone": figures(counts("alone", "lesson")),
  });
  const searches = counts("untyped", "lesson");
  const found = searches.filter(({ claimed }) => claimed).length;
  console.log(`Of ${searches.length} searches for a rule that nobody typed, ${found} found a sure match.`);
}
