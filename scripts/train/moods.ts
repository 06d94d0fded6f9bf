import { actFeatures } from "../../src/model/acts.ts";
import type { StoredLinear } from "../../src/model/linear.ts";
import { type Mood, moodWords } from "../../src/model/moods.ts";
import { sentences } from "../../src/text/sentences.ts";
import { writtenActs } from "./acts.ts";
import { type PromptHistory, writtenRules } from "./labelled-lessons.ts";
import { fitLogistic } from "./logistic.ts";
import { writtenLines } from "./written-lines.ts";

const ORDERING_ACTS = ["orders", "forbids", "instead", "undo"];
const OTHER_ACTS = "asks why doubt checks points broken still unseen error dislikes".split(" ");
const PLAIN_SENTENCES = 4000;

/** Labelled and written rules against other sentences: those of prompts with no rule, the agent's, and descriptions. */
export function trainMoods(histories: PromptHistory[]): Record<Mood, StoredLinear> {
  const example = (text: string, target: number, weight: number, owner?: string) => {
    const { indexes, values } = actFeatures(moodWords(text));
    return { features: { indexes: indexes.slice(), values: values.slice() }, target, weight, owner };
  };
  const labelled = histories.flatMap(({ owner, prompts, lessons }) => {
    const texts = [...lessons.map(({ rule }) => rule), ...prompts.flatMap(({ label }) => label?.rule ?? [])];
    return [...new Set(texts)].map((text) => example(text, 1, 1, owner));
  });
  const plain = histories.flatMap(({ owner, prompts }) =>
    prompts.flatMap(({ own, label }) =>
      label?.general === false
        ? sentences(own)
            .slice(0, 2)
            .map((text) => ({ text, owner }))
        : [],
    ),
  );
  const stride = Math.ceil(plain.length / PLAIN_SENTENCES);
  const rules = writtenRules()
    .flat(2)
    .map((text) => example(text, 1, 1));
  const acts = (names: string[], target: number, weight: number) =>
    writtenActs("person").flatMap(({ act, text }) => (names.includes(act) ? example(text, target, weight) : []));
  const descriptions = writtenLines("descriptions.txt");
  const options = { penalty: 0.5, iterations: 30, minWeight: 0.05 };
  return {
    order: fitLogistic([...labelled, ...rules, ...acts(ORDERING_ACTS, 1, 1), ...acts(OTHER_ACTS, 0, 1.5)], options),
    rule: fitLogistic(
      [
        ...labelled,
        ...rules,
        ...acts(["forbids"], 1, 1),
        ...descriptions.map((text) => example(text, 0, 4)),
        ...writtenActs("agent").map(({ text }) => example(text, 0, 0.3)),
        ...plain.filter((_, place) => place % stride === 0).map(({ text, owner }) => example(text, 0, 0.25, owner)),
      ],
      options,
    ),
  };
}
