import { loadLinear, probability, storeLinear } from "../../src/model/linear.ts";
import { loadMatcher, Matcher, type StoredMatcher } from "../../src/model/matcher.ts";
import type { LabelledHistory } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type PromptHistory, readPromptHistories } from "./labelled-lessons.ts";
import { fitLogistic } from "./logistic.ts";
import { accuracy } from "./measures.ts";
import { learnTermWeights } from "./term-weights.ts";

const THRESHOLDS = { sure: 0.85, doubtful: 0.3 };
const MAX_WORDINGS_OF_LESSON = 6;
const FIT = { penalty: 0.1 };

export async function train(corpus: LabelledHistory[], { measure }: { measure: boolean }): Promise<StoredMatcher> {
  const histories = await readPromptHistories(corpus);
  // Each pair is measured with term weights that have not seen its owner, as it will be in use.
  const pairs = foldsByOwner(histories).flatMap(({ seen, unseen }) => {
    const terms = learnTermWeights(seen);
    const matcher = new Matcher(loadMatcher({ terms, same: storeLinear(0, new Map()), thresholds: THRESHOLDS }));
    return unseen.flatMap(pairsOf).map(({ one, other, ...pair }) => {
      const { indexes, values } = matcher.pairFeatures(one, other);
      const features = { indexes: indexes.slice(), values: values.slice() };
      return { ...pair, features, difference: matcher.difference(one, other) };
    });
  });
  if (measure) {
    const trials = foldsByOwner(pairs).flatMap(({ seen, unseen }) => {
      const model = loadLinear(fitLogistic(seen, FIT));
      return unseen.map((pair) => ({ ...pair, chance: probability(model, pair.features), actual: pair.target === 1 }));
    });
    const scored = (claims: (trial: (typeof trials)[number]) => boolean) =>
      accuracy(trials.map((trial) => ({ actual: trial.actual, claimed: claims(trial) })));
    console.table({
      sure: scored(({ chance, difference }) => chance >= THRESHOLDS.sure && !difference),
      "sure or doubtful": scored(
        ({ chance, difference = "detail" }) => chance >= THRESHOLDS.doubtful && difference === "detail",
      ),
    });
  }
  return { thresholds: THRESHOLDS, terms: learnTermWeights(histories), same: fitLogistic(pairs, FIT) };
}

/** Each two wordings of a history's lessons, and whether they are of one lesson. */
function pairsOf({ owner, prompts, lessons }: PromptHistory) {
  const wordings = lessons.flatMap((lesson) => {
    const stated = lesson.members.flatMap((place) => [prompts[place]?.label?.rule, prompts[place]?.label?.quote]);
    const distinct = [...new Set([lesson.rule, ...stated])].flatMap((text) => text ?? []);
    return distinct.slice(0, MAX_WORDINGS_OF_LESSON).map((text) => ({ text, lesson }));
  });
  return wordings.flatMap((one, place) =>
    wordings.slice(0, place).flatMap((other) => {
      const isSame = one.lesson === other.lesson;
      // Two lessons with a prompt in common may be one, or two things that it said.
      if (!isSame && one.lesson.members.some((member) => other.lesson.members.includes(member))) return [];
      return { owner, one: one.text, other: other.text, target: Number(isSame) };
    }),
  );
}
