// Model-written examples teach the wordings. Real prompts teach what is ordinary: they have no labels of this kind, so
// go-gate's patterns label them, and they count for less.
import { lookUpScorer } from "../../src/model/linear.ts";
import { MAX_SENTENCE_CHARS, MIN_LOG_ODDS, talkFeatures } from "../../src/model/talk-first.ts";
import { plainWords, sentencesOf } from "../../src/policy/guards/prompt/clauses.ts";
import { holdsByWording } from "../../src/policy/guards/prompt/hold.ts";
import type { LabelledHistory } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type PromptHistory, readPromptHistories } from "./labelled-lessons.ts";
import { type Example, fitLogistic } from "./logistic.ts";
import { writtenLines } from "./written-lines.ts";

const SENTENCES_PER_PROMPT = 8;
const SENTENCES_PER_HISTORY = 500;
const WRITTEN_WEIGHT = 3;
const REAL_WEIGHT = 0.5;
const DOUBTFUL_LOG_ODDS = -2;
const FOLDS = 5;
const FIT = { penalty: 0.3, iterations: 30, minWeight: 0.06 };

export async function train(corpus: LabelledHistory[], { measure }: { measure: boolean }) {
  const real = (await readPromptHistories(corpus)).flatMap(realExamples);
  const examples = [...writtenExamples("talk-first.txt", 1), ...writtenExamples("not-talk-first.txt", 0), ...real];
  if (measure) console.log(crossValidated(examples));
  return { model: fitTwice(examples) };
}

/** The patterns miss many ways to ask for a talk, so a real sentence that a first fit takes for one is left out. */
function fitTwice(examples: Example[]) {
  const score = lookUpScorer(fitLogistic(examples, FIT));
  const isSure = ({ features, target, owner }: Example) =>
    !owner || target === 1 || score(features) < DOUBTFUL_LOG_ODDS;
  return fitLogistic(examples.filter(isSure), FIT);
}

function example(text: string, target: number, weight: number, owner?: string): Example {
  const { indexes, values } = talkFeatures(text);
  return { features: { indexes: indexes.slice(), values: values.slice() }, target, weight, owner };
}

function realExamples({ owner, prompts }: PromptHistory): Example[] {
  const all = prompts.flatMap(({ own }) => sentencesOf(plainWords(own)).slice(0, SENTENCES_PER_PROMPT));
  const texts = [...new Set(all)].filter((text) => text.length <= MAX_SENTENCE_CHARS);
  const stride = Math.ceil(texts.length / SENTENCES_PER_HISTORY);
  return texts
    .filter((_, place) => place % stride === 0)
    .map((text) => example(text, Number(holdsByWording(text, [])), REAL_WEIGHT, owner));
}

function writtenExamples(file: string, target: number): Example[] {
  return writtenLines(file).flatMap((line) => line.split(" | ").map((text) => example(text, target, WRITTEN_WEIGHT)));
}

/** Each fold holds out some owners, and a share of the written requests. */
function crossValidated(examples: Example[]): string {
  const requests = examples.filter(({ target, owner }) => target === 1 && !owner);
  let [found, fired, others] = [0, 0, 0];
  for (const [fold, { seen, unseen }] of foldsByOwner(examples, FOLDS).entries()) {
    const heldOut = requests.filter((_, place) => place % FOLDS === fold);
    const score = lookUpScorer(fitTwice(seen.filter((one) => !heldOut.includes(one))));
    const fires = (some: Example[]) => some.filter(({ features }) => score(features) > MIN_LOG_ODDS).length;
    const ordinary = unseen.filter(({ target }) => target === 0);
    found += fires(heldOut);
    fired += fires(ordinary);
    others += ordinary.length;
  }
  return `talk-first finds ${found} of ${requests.length} unseen written requests, and fires on ${fired} of ${others} sentences of unseen owners that no pattern matches.`;
}
