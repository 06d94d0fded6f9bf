import { mapValues, memoize, once, round, uniqBy } from "es-toolkit";
import { mean, standardDeviation } from "simple-statistics";
import { chooseInstructions, measuredGroups, worthOffering } from "../../src/mining/instructions/find-instructions.ts";
import { type Measures, sharedSubject, squash } from "../../src/mining/instructions/group-measures.ts";
import { promptsOf, type Sentence, wholeOf } from "../../src/mining/instructions/typed-sentences.ts";
import { wordingsOf } from "../../src/mining/instructions/word-rule.ts";
import { loadLinear } from "../../src/model/linear.ts";
import type { Ranker, SentenceModels } from "../../src/signals/instructions/models.ts";
import { sentenceSignals } from "../../src/signals/instructions/sentence-signals.ts";
import { topicReader } from "../../src/signals/instructions/topics.ts";
import { groupBy } from "../../src/text/group-by.ts";
import type { LabelledHistory } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import {
  type ExampleHistory,
  type ExamplePrompt,
  inventedHistories,
  type Lesson,
  labelledWordings,
  paraphrases,
  readExampleHistory,
  type Span,
  type WrittenLine,
  writtenLines,
} from "./instruction-examples.ts";
import { fitLogistic } from "./logistic.ts";
import { share } from "./measures.ts";
import { fitSentenceModels } from "./sentence-models.ts";
import { fitTopics } from "./topics.ts";

const FOLDS = 5;
const LEAST_READ_PREFERENCE = -2.5;
export const INVENTED = { perFold: 60, weight: 0.3 };
/** Precision is over each history's first drafts, and recall over a longer list. */
const COUNTED = { forPrecision: 5, forRecall: 20 };

/** The ranker learns from histories as sentence models that have not seen them read them, which is how a user's is read. */
export async function train(corpus: LabelledHistory[], { measure }: { measure: boolean }) {
  const histories: ExampleHistory[] = [];
  for (const history of corpus) histories.push(await readExampleHistory(history));
  const lines = writtenLines();
  const folds = foldsByOwner(histories, FOLDS).map(({ seen, unseen }, fold) => {
    const linesOf = (held: boolean) => lines.filter((_, at) => (at % FOLDS === fold) === held);
    const models = mapValues(fitSentenceModels(seen, linesOf(false)), loadLinear);
    const readAll = (some: ExampleHistory[], known: WrittenLine[]) => {
      const topics = topicReader(fitTopics(seen, known));
      return some.map((one) => readWith(one, { ...models, topics }));
    };
    return [
      ...readAll(unseen, [...lines, ...paraphrases()]),
      ...readAll(inventedHistories(linesOf(true), INVENTED.perFold, fold), linesOf(false)),
    ];
  });
  if (measure) console.table({ "instructions, owners left out": crossValidate(folds) });
  return {
    ...fitRankers(folds.flat()),
    sentences: fitSentenceModels(histories, lines),
    topics: fitTopics(histories, [...lines, ...paraphrases()]),
  };
}

export function readWith(history: ExampleHistory, models: SentenceModels) {
  const prompts = history.prompts.map((prompt) => {
    return { ...prompt, chars: prompt.text.length, sentences: sentenceSignals(prompt, models) };
  });
  return { ...history, models, ...measuredGroups(prompts, models.rarity) };
}
type ReadHistory = ReturnType<typeof readWith>;

/** The lesson that at least half of the prompts belong to, in two files or more. */
export function lessonOf(sentences: Sentence[], found = new Set<Lesson>()): Lesson | undefined {
  const prompts = promptsOf(sentences) as unknown as ExamplePrompt[];
  const memberships = prompts.flatMap(({ lessons, file }) => lessons.map((lesson) => ({ lesson, file })));
  return [...groupBy(memberships, ({ lesson }) => lesson)]
    .filter(([lesson]) => !found.has(lesson))
    .filter(([, own]) => own.length * 2 >= prompts.length && new Set(own.map(({ file }) => file)).size >= 2)
    .sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

export const fitRankers = (histories: ReadHistory[]) => ({
  ranker: fitRanker(histories),
  clarity: fitClarity(histories),
});

export function fitRanker(histories: ReadHistory[]): Ranker {
  const examples = histories.flatMap(({ groups, owner }) =>
    [...groupBy(groups, ({ sentences }) => lessonOf(sentences))].flatMap(([lesson, own]) => {
      // A lesson that many nested groups find should not outweigh one that a single group finds.
      const weight = (owner ? 1 : INVENTED.weight) * (lesson ? 2 / Math.sqrt(own.length) : 1);
      return own.map(({ measures }) => ({ measures, weight, target: Number(lesson !== undefined) }));
    }),
  );
  return fitMeasures(examples, 30);
}

const writtenRules = once(() => {
  const wordings = writtenLines().flatMap((line) => line.wordings);
  return new Map(wordings.map(({ text, isRule }): [string, Span | null] => [text, isRule ? [0, text.length] : null]));
});

/** Each wording once. One with no label of its own is acceptable if it is most of its sentence's rule, and no more. */
const wordingExamples = memoize(({ groups, models, owner }: ReadHistory) => {
  const ruleIn = (text: string) => (owner ? labelledWordings()(text)?.rule : writtenRules().get(text));
  const weight = owner ? 1 : INVENTED.weight;
  const wordings = groups.flatMap(({ sentences, measures: { preference = 0 } }) =>
    preference > LEAST_READ_PREFERENCE ? wordingsOf(sentences, sharedSubject(sentences), models) : [],
  );
  return uniqBy(wordings, ({ text }) => text).flatMap(({ text, sentence, start, end, measures }) => {
    const own = text === wholeOf(sentence) ? undefined : ruleIn(text);
    if (own !== undefined) return { measures, weight, target: Number(own?.[0] === 0 && own[1] >= text.length) };
    const rule = ruleIn(wholeOf(sentence));
    const isWithin = rule && start >= rule[0] && end <= rule[1] + 1;
    if (rule === undefined || (isWithin && end - start < 0.7 * (rule[1] - rule[0]))) return [];
    return { measures, weight, target: Number(Boolean(isWithin)) };
  });
});

export const fitClarity = (histories: ReadHistory[]) =>
  fitMeasures(
    histories.flatMap((history) => wordingExamples(history)),
    20,
  );

function fitMeasures(examples: { measures: Measures; weight: number; target: number }[], penalty: number): Ranker {
  const scales = Object.keys(examples[0]?.measures ?? {}).map((name) => {
    const values = examples.map(({ measures }) => measures[name] as number);
    return { name, centre: round(mean(values), 4), spread: round(standardDeviation(values), 4) || 1 };
  });
  const indexes = Int32Array.from(scales.keys());
  const scaled = examples.map(({ measures, target, weight }) => {
    const values = Float32Array.from(scales, (scale) => squash(measures[scale.name] as number, scale));
    return { features: { indexes, values }, target, weight, owner: undefined };
  });
  const { bias, unit, weights } = loadLinear(fitLogistic(scaled, { penalty, iterations: 60 }));
  const measures = scales.map(({ name, ...scale }, at) => [
    name,
    { ...scale, weight: round((weights[at] as number) * unit, 4) },
  ]);
  return { bias: round(bias, 4), measures: Object.fromEntries(measures) };
}

/** A second draft of one lesson is wrong. */
function crossValidate(folds: ReadHistory[][]) {
  const histories = folds.flatMap((fold) => {
    const rankers = fitRankers(folds.filter((other) => other !== fold).flat());
    return fold
      .filter(({ owner }) => owner)
      .map((history) => ({ ...history, models: { ...history.models, ...rankers } }));
  });
  const drafts = histories.flatMap((history) => {
    const found = new Set<Lesson>();
    const offered = worthOffering(chooseInstructions(history, history.models).instructions);
    return offered.slice(0, COUNTED.forRecall).map(({ sentences }, rank) => {
      const lesson = lessonOf(sentences, found);
      if (lesson) found.add(lesson);
      return { isFirst: rank < COUNTED.forPrecision, isRight: lesson !== undefined };
    });
  });
  const precisionOf = (some: typeof drafts) => share(some.filter(({ isRight }) => isRight).length, some.length);
  const lessons = histories.flatMap((history) => history.lessons).length;
  return {
    lessons,
    drafts: drafts.length,
    precision: precisionOf(drafts.filter(({ isFirst }) => isFirst)),
    "precision of the rest": precisionOf(drafts.filter(({ isFirst }) => !isFirst)),
    recall: share(drafts.filter(({ isRight }) => isRight).length, lessons),
  };
}
