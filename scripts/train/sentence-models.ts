import { mapValues, once } from "es-toolkit";
import { addCut, cutsIn, partsOf } from "../../src/mining/instructions/word-rule.ts";
import { Features } from "../../src/model/features.ts";
import { loadLinear, type StoredLinear, storeLinear } from "../../src/model/linear.ts";
import { termIndex } from "../../src/model/terms.ts";
import { addPlace, addShape, addWording, mapWordFeatures } from "../../src/signals/instructions/features.ts";
import type { LinearModels } from "../../src/signals/instructions/models.ts";
import { groupBy } from "../../src/text/group-by.ts";
import { words } from "../../src/text/tokens.ts";
import {
  chanceOf,
  countTerms,
  type ExampleHistory,
  labelledStanding,
  labelledWordings,
  paraphrases,
  type Span,
  standingOrders,
  trimmedRules,
  typedRules,
  type WrittenLine,
} from "./instruction-examples.ts";
import { type Example, fitLogistic, sharedFeatures } from "./logistic.ts";
import { fitTelling } from "./telling-logistic.ts";

/** A sentence that one person typed many times counts as fewer examples than that. */
const WEIGHT_OF_COPIES = -0.7;
/** Most sentences of the corpus are no rule, routine order or remark, so an unlabelled one is weak evidence against. */
const WEIGHT_OF_UNLABELLED = 0.2;
/** The target of a sentence that only one of the two sets of labels takes for an instruction. */
const LABELLED_ONCE = { byPrompt: 0.4, bySentence: 0.7 };
const MAX_RARITY = 8;

const features = new Features();
const shaped = (text: string) => addShape(addWording(features.clear(), text, words(text)), text, words(text));

export function fitSentenceModels(histories: ExampleHistory[], lines: WrittenLine[]): LinearModels<StoredLinear> {
  return mapValues(fitters(histories, lines), (fitter) => fitter());
}

export function fitters(histories: ExampleHistory[], lines: WrittenLine[]): LinearModels<() => StoredLinear> {
  const typed = histories.flatMap(({ owner, prompts }) => {
    const all = prompts.flatMap(({ own, label }) => own.map((sentence) => ({ ...sentence, label })));
    return [...groupBy(all, ({ terms }) => terms.join()).values()].flatMap((copies) =>
      copies.map((sentence) => ({
        ...sentence,
        owner,
        weight: copies.length ** WEIGHT_OF_COPIES,
        features: addPlace(shaped(sentence.text), sentence).copy(),
        instructs: sentence.quoted || sentence.lessons.length > 0,
      })),
    );
  });
  const written = lines.flatMap(({ kind, wordings }) =>
    wordings.map(({ text, isRule }) => {
      const place = { index: 0, sentences: 1, promptChars: text.length, opensSession: chanceOf(text) < 0.1 };
      return { kind, isRule, text, owner: undefined, features: addPlace(shaped(text), place).copy() };
    }),
  );
  // The labels' own wordings of each rule. They speak of the owner's work, so they count as that owner's text.
  const rules = histories.flatMap(({ owner, prompts, lessons }) => {
    const texts = new Set([...lessons.map(({ rule }) => rule), ...prompts.flatMap(({ label }) => label?.rule ?? [])]);
    return Array.from(texts, (text) => ({ owner, target: 1, weight: 0.5, features: shaped(text).copy() }));
  });
  const unplaced = (one: { text: string; owner: string | undefined }, target: boolean, weight = 1): Example => ({
    owner: one.owner,
    features: shaped(one.text).copy(),
    target: Number(target),
    weight,
  });
  const orders = standingOrders().map((one) => unplaced({ ...one, owner: undefined }, one.isStanding));
  const paraphrased = paraphrases().flatMap(({ wordings }) => wordings.map((one) => ({ ...one, owner: undefined })));
  const background = typed.filter(({ text, instructs }) => instructs || chanceOf(text) < 0.25);
  const kindModel = (wanted: WrittenLine["kind"]) =>
    fitLogistic(
      [
        ...written.map((one) => unplaced(one, one.kind === wanted, one.kind === wanted ? 4 : 1)),
        ...background.map((one) => unplaced(one, false, one.weight * (one.instructs ? 0.5 : WEIGHT_OF_UNLABELLED))),
      ],
      { penalty: 0.3 },
    );

  const accepted = (text: string) => labelledWordings()(text)?.rule;
  const distinct = [...new Map(typed.map((one) => [one.text, one])).values()];
  const cut = once(() => {
    const trimmed = [
      ...distinct.map(({ text, owner, quote }) => ({ text, owner, rule: accepted(text) ?? quote })),
      ...trimmedRules().map((one) => ({ ...one, owner: undefined, weight: 2 })),
      ...written.map((one) => ({ ...one, rule: one.isRule ? ([0, one.text.length] as Span) : null, weight: 0.3 })),
    ];
    const examples = trimmed.flatMap(({ rule, ...one }) => (rule ? cutExamples({ ...one, rule }) : []));
    return fitLogistic(examples, { penalty: 0.5 });
  });

  function rule(): StoredLinear {
    const cutModel = loadLinear(cut());
    const read = [
      ...distinct.flatMap((one) => (accepted(one.text) === undefined ? [] : { ...one, rule: accepted(one.text) })),
      ...trimmedRules().map((one) => ({ ...one, owner: undefined })),
    ];
    const parts = read.flatMap(({ text, owner, rule }) => {
      const others = partsOf(text, cutModel).filter(({ start, end }) => !rule || !isNear([start, end], rule));
      // A part of a rule may be a rule too. One that takes in more, or lies elsewhere, is not, unless it is labelled so.
      const wrong = others
        .filter(({ start, end }) => !rule || start < rule[0] || end > rule[1])
        .filter(({ start, end }) => !accepted(text.slice(start, end)));
      return [
        ...(rule ? [unplaced({ text: text.slice(...rule), owner }, true, 2)] : []),
        ...others.flatMap(({ start, end }) =>
          accepted(text.slice(start, end)) ? unplaced({ text: text.slice(start, end), owner }, true) : [],
        ),
        ...wrong.map(({ start, end }) =>
          unplaced({ text: text.slice(start, end), owner }, false, wrong.length ** -0.5),
        ),
      ];
    });
    const unread = distinct.filter(({ text, instructs }) => !instructs && accepted(text) === undefined);
    return fitLogistic(
      [
        ...parts,
        ...written.map((one) => unplaced(one, one.isRule)),
        ...paraphrased.map((one) => unplaced(one, one.isRule, one.isRule ? 1 : 0.5)),
        ...rules,
        ...unread.map((one) => unplaced(one, false, WEIGHT_OF_UNLABELLED)),
      ],
      { penalty: 0.5 },
    );
  }

  const isStanding = labelledStanding();
  const standing = () =>
    fitLogistic(
      [
        ...standingOrders().map((one) => unplaced({ ...one, owner: undefined }, one.isStanding, 6)),
        ...written.filter(({ isRule }) => !isRule).map((one) => unplaced(one, false, 0.5)),
        ...distinct.map((one) => {
          const label = isStanding(one.text);
          return unplaced(one, label === true, label === undefined ? 2 * WEIGHT_OF_UNLABELLED : 2);
        }),
      ],
      { penalty: 0.2 },
    );

  return {
    preference: () =>
      fitTelling([
        ...typed.map((one) => ({ ...one, target: chanceOfInstructing(one) })),
        ...written.map((one) => ({ ...one, target: Number(one.kind === "instruction"), weight: 0.5 })),
        ...paraphrased.map((one) => unplaced(one, true, 0.5)),
        ...typedRules().map((one) => unplaced({ ...one, owner: undefined }, one.instructs, 0.5)),
        ...orders,
        ...rules,
      ]),
    general: () =>
      fitTelling([
        ...typed.map((one) => ({ ...one, target: Number(one.quoted || Boolean(accepted(one.text))) })),
        ...written.map((one) => ({ ...one, target: Number(one.isRule), weight: 0.5 })),
        ...typedRules().map((one) => unplaced({ ...one, owner: undefined }, one.rule !== null, 0.5)),
        ...orders,
        ...rules,
      ]),
    routine: () => kindModel("routine"),
    remark: () => kindModel("remark"),
    rule,
    standing,
    cut,
    keyWord: () => fitKeyWords(histories, lines),
    rarity: () => countRarity(histories, written),
  };
}

/** The corpus labels prompts, and which sentence of each is meant is a guess. `labelledWordings` labels sentences. */
function chanceOfInstructing({ text, instructs }: { text: string; instructs: boolean }): number {
  if (labelledWordings()(text)?.instructs) return instructs ? 1 : LABELLED_ONCE.bySentence;
  return instructs ? LABELLED_ONCE.byPrompt : 0;
}

/** Whether two spans differ by no more than the marks that close a sentence. */
const isNear = ([start, end]: Span, other: Span) => start === other[0] && Math.abs(end - other[1]) <= 3;

function cutExamples(sentence: { text: string; owner: string | undefined; rule: Span; weight?: number }): Example[] {
  const { text, owner, rule, weight } = sentence;
  const cuts = cutsIn(text);
  const start = cuts.find(({ side, offset }) => side === "start" && offset >= rule[0]);
  const end = cuts.findLast(({ side, offset }) => side === "end" && offset <= rule[1] + 1);
  return cuts.map((cut) => {
    const target = Number(cut === start || cut === end);
    return { owner, weight, target, features: addCut(features.clear(), cut).copy() };
  });
}

/** A word is key if a third of a lesson's sentences hold it (a fifth, if its rule does), and far fewer of all others. */
function fitKeyWords(histories: ExampleHistory[], lines: WrittenLine[]): StoredLinear {
  const everyone = histories.flatMap(({ prompts }) => prompts.flatMap(({ own }) => own.map(({ terms }) => terms)));
  const inCorpus = countTerms(everyone);
  const examplesOf = (texts: string[], rule: string, owner: string | undefined, shareOf: (term: number) => number) => {
    const inLesson = countTerms(texts.map((text) => words(text).map(termIndex)));
    const inRule = new Set(words(rule).map(termIndex));
    const isKey = (term: number) => {
      const usual = Math.max(shareOf(term) / 2, inCorpus(term) / everyone.length);
      const share = inLesson(term) / texts.length;
      return inLesson(term) > 1 && share >= (inRule.has(term) ? 1 / 5 : 1 / 3) && share > 6 * usual && usual < 0.06;
    };
    return [...groupBy(texts, (text) => text)].flatMap(([text, copies]) => {
      const terms = words(text).map(termIndex);
      const weight = copies.length ** (1 + WEIGHT_OF_COPIES);
      return mapWordFeatures(text, words(text), terms, ({ indexes, values }, at) => {
        return {
          features: { indexes: indexes.slice(), values },
          owner,
          weight,
          target: Number(isKey(terms[at] as number)),
        };
      });
    });
  };
  const labelled = histories.flatMap(({ owner, prompts, lessons }) => {
    const all = prompts.flatMap(({ own }) => own);
    const inHistory = countTerms(all.map(({ terms }) => terms));
    return lessons.flatMap((lesson) => {
      const texts = all.filter(({ lessons }) => lessons.includes(lesson)).map(({ text }) => text);
      return examplesOf(texts, lesson.rule, owner, (term) => inHistory(term) / all.length);
    });
  });
  const written = lines
    .filter(({ kind }) => kind === "instruction")
    .flatMap(({ wordings }) =>
      examplesOf(
        wordings.map(({ text }) => text),
        "",
        undefined,
        () => 0,
      ),
    );
  return fitLogistic([...labelled, ...written], { penalty: 2 });
}

/**
 * A term's rarity is taken from the owners who use it, so that a small language's everyday words are not rare: the
 * geometric mean of its share of their sentences and its share of everybody's.
 */
function countRarity(histories: ExampleHistory[], written: { text: string }[]): StoredLinear {
  const owned = Array.from(
    groupBy(histories, ({ owner }) => owner),
    ([owner, own]) => ({
      owner,
      lists: own.flatMap(({ prompts }) => prompts.flatMap((prompt) => prompt.own.map(({ terms }) => terms))),
    }),
  );
  owned.push({ owner: undefined, lists: written.map(({ text }) => words(text).map(termIndex)) });
  const shipped = sharedFeatures(
    owned.map(({ owner, lists }) => ({
      owner,
      features: { indexes: Int32Array.from(lists.flat()), values: new Float32Array() },
    })),
  );
  const counts = owned.map(({ lists }) => ({ holding: countTerms(lists), sentences: lists.length }));
  const total = counts.reduce((sum, { sentences }) => sum + sentences, 0);
  const weights = shipped.map((term): [number, number] => {
    const users = counts.filter(({ holding }) => holding(term) > 0);
    const held = users.reduce((sum, { holding }) => sum + holding(term), 0);
    const theirs = users.reduce((sum, { sentences }) => sum + sentences, 0);
    // Never 0, which stands for a term that is not known at all.
    return [term, Math.min(-0.01, Math.log(Math.sqrt(total * theirs) / held) - MAX_RARITY)];
  });
  return storeLinear(MAX_RARITY, new Map(weights));
}
