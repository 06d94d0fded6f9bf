import { sumBy } from "es-toolkit";
import { ruleOf } from "../../lessons/lesson.ts";
import { wordingFaults } from "../../lessons/wording-faults.ts";
import { Features } from "../../model/features.ts";
import { countHolders, type Subject } from "../../model/likeness.ts";
import { type Linear, probability, score } from "../../model/linear.ts";
import type { Matcher } from "../../model/matcher.ts";
import { rarityOf, termIndex } from "../../model/terms.ts";
import { addShape, addWording } from "../../signals/instructions/features.ts";
import type { Ranker, SentenceModels } from "../../signals/instructions/models.ts";
import { withTopics } from "../../signals/instructions/sentence-signals.ts";
import { REDACTED } from "../../text/redact.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { words } from "../../text/tokens.ts";
import type { Remember } from "../findings.ts";
import { coverageOf, type Measures, rate } from "./group-measures.ts";
import { type TypedSentence, wholeOf } from "./typed-sentences.ts";

const MAX_SENTENCES_TRIED = 10;
const MAX_PARTS_TRIED = 4;
const MAX_RULE_CHARS = 200;
const MAX_CUTS_PER_SIDE = 3;
const LEAST_CUT_CHANCE = 0.04;
/** A wording must hold at least this share of what its group has in common, and is preferred for holding more. */
const LEAST_COVERAGE = 0.25;
const COVERAGE_POWER = 0.25;
/** It is also preferred for holding little else, such as a second rule that was typed beside it. */
const FOCUS_POWER = 0.5;
/** And for being cut where rules begin and end, so that a lead-in such as "No," goes even from a clear sentence. */
const FIT_POWER = 0.15;
const SOUND_TEXT = "Text that is long enough to pass.";
/** A run of text that is never cut: code, an aside in brackets, or a word with any marks inside it. */
const PIECE = /`[^`]*`|\([^()]*\)|[^\s,;，、；：。！？]+/g;
/** All slash commands and mentions are cut alike, so only the sign is read. */
const NAME_AFTER_SIGN = /(?<=^[/@$#]).+/;
const TRAILING_MARKS = /(?<![\s.:!\\…—–-])[\s.:!\\…—–-]+$/;

/** A place where a rule could begin or end. */
export interface Cut {
  side: "start" | "end";
  offset: number;
  /** The names of its features. */
  traits: string[];
}

/** Each place before and after a piece of the sentence, in order. */
export function cutsIn(sentence: string): Cut[] {
  const pieces = Array.from(sentence.matchAll(PIECE), ({ 0: whole, index: start }) => {
    const end = start + whole.replace(TRAILING_MARKS, "").length;
    return { start, end, word: sentence.slice(start, end).toLowerCase().replace(NAME_AFTER_SIGN, "") };
  }).filter(({ word }) => word);
  const traitsAt = (side: string, at: number) => {
    const [before, after] = [pieces[at - 1], pieces[at]];
    if (!before || !after) return [`${side} edge`, `${side} edge ${(before ?? after)?.word}`];
    const marks = sentence.slice(before.end, after.start).trim();
    return [
      `marks ${marks}`,
      `before ${before.word}`,
      `after ${after.word}`,
      `marks ${marks} ${after.word}`,
      `after ${after.word} ${pieces[at + 1]?.word}`,
      `before ${pieces[at - 2]?.word} ${before.word}`,
      `pieces ${Math.min(at, 4)} ${Math.min(pieces.length - at, 4)}`,
    ].map((trait) => `${side} ${trait}`);
  };
  return pieces.flatMap(({ start, end }, at): Cut[] => [
    { side: "start", offset: start, traits: traitsAt("start", at) },
    { side: "end", offset: end, traits: traitsAt("end", at + 1) },
  ]);
}

export const addCut = (features: Features, { traits }: Cut) => traits.reduce((all, trait) => all.add(trait), features);

export interface Part {
  start: number;
  end: number;
  /** The log of the chance that the rule begins and ends just there. */
  fit: number;
}

const features = new Features();

/** The unbroken parts of a sentence that could be its rule, the whole of it among them, and `clause` if given. */
export function partsOf(sentence: string, model: Linear, clause?: string): Part[] {
  const cuts = cutsIn(sentence).map((cut) => ({
    ...cut,
    chance: probability(model, addCut(features.clear(), cut).view()),
  }));
  const from = clause === undefined ? 0 : sentence.indexOf(clause);
  const own = cuts.filter(({ offset }) => offset >= from && offset <= from + (clause ?? sentence).length);
  const likeliest = (side: Cut["side"], edges: (Cut | undefined)[]) => {
    const onSide = cuts.filter((cut) => cut.side === side).sort((a, b) => b.chance - a.chance);
    return onSide.filter(
      (cut, at) => edges.includes(cut) || (at < MAX_CUTS_PER_SIDE && cut.chance >= LEAST_CUT_CHANCE),
    );
  };
  const ends = likeliest("end", [cuts.at(-1), own.at(-1)]);
  return likeliest("start", [cuts[0], own[0]]).flatMap((start) =>
    ends
      .filter((end) => end.offset > start.offset)
      .map((end) => ({ start: start.offset, end: end.offset, fit: Math.log(start.chance * end.chance) })),
  );
}

export interface Wording extends Part {
  /** An unbroken part of one typed sentence. */
  text: string;
  sentence: TypedSentence;
  measures: Measures;
}

export interface RatedWording extends Wording {
  /** The chance that it could be accepted as it stands. */
  clarity: number;
}

export const isQuestion = (sentence: TypedSentence) => /[?？]/.test(wholeOf(sentence));

/** The ways to word a group's rule. `shared` is what its sentences have in common, if it has several. */
export function wordingsOf(
  sentences: TypedSentence[],
  shared: Subject | undefined,
  models: SentenceModels & { remember?: Remember },
): Wording[] {
  const { remember = (_, workOut) => workOut() } = models;
  const distinct = new Map(sentences.toReversed().map((sentence) => [sentence.signal.text, sentence]));
  const promise = ({ signal }: TypedSentence) => signal.rule + signal.preference;
  const tried = [...distinct.values()].sort((a, b) => promise(b) - promise(a)).slice(0, MAX_SENTENCES_TRIED);
  const holders = countHolders(sentences.map(({ signal }) => signal));
  const coveringParts = (sentence: TypedSentence) =>
    remember(`parts ${wholeOf(sentence)}\0${sentence.signal.text}`, () =>
      partsOf(wholeOf(sentence), models.cut, sentence.signal.text),
    ).flatMap((part) => {
      const text = wholeOf(sentence).slice(part.start, part.end);
      const typed = words(text);
      const terms = [...new Set(typed.map(termIndex))];
      const coverage = shared ? coverageOf(withTopics(sentence.signal, terms), shared) : 1;
      const covers = terms.length > 0 && coverage >= LEAST_COVERAGE && text.length <= MAX_RULE_CHARS;
      return covers ? { part, text, typed, terms, coverage } : [];
    });
  return tried.flatMap((sentence) =>
    coveringParts(sentence)
      .sort((a, b) => b.part.fit - a.part.fit)
      .slice(0, MAX_PARTS_TRIED)
      .map(({ part, text, typed, terms, coverage }) => {
        const { signal } = sentence;
        const [rule = 0, general = 0] = remember(`scores ${text}`, () => {
          const shaped = addShape(addWording(features.clear(), text, typed), text, typed).view();
          return [score(models.rule, shaped), score(models.general, shaped)];
        });
        const rarity = (term: number) => rarityOf(term, models.rarity);
        // A word that the person typed in only one of the sentences is likely a detail of that day's task.
        const details = shared ? terms.filter((term) => (holders.get(term) ?? 0) < 2) : [];
        const measures = {
          rule,
          general,
          sentenceRule: signal.rule,
          question: Number(isQuestion(sentence)),
          fit: part.fit,
          coverage,
          words: Math.log(typed.length),
          tooFewWords: Math.max(0, 5 - typed.length),
          detailShare: sumBy(details, rarity) / sumBy(terms, rarity),
          unknownTerms: terms.filter((term) => models.rarity.weights[term] === 0).length,
          marks: Math.log1p(text.match(/[^\p{L}\s']/gu)?.length ?? 0),
        };
        return { ...part, text, sentence, measures };
      }),
  );
}

/** Best first: the clearest, of those that say most of what the group has in common. */
export function rateWordings(wordings: Wording[], ranker: Ranker): RatedWording[] {
  const merit = ({ clarity, fit, measures: { coverage = 1, detailShare = 0 } }: RatedWording) =>
    clarity * coverage ** COVERAGE_POWER * (1 - detailShare) ** FOCUS_POWER * Math.exp(fit) ** FIT_POWER;
  return wordings
    .map((wording) => ({ ...wording, clarity: rate(wording.measures, ranker) }))
    .sort((a, b) => merit(b) - merit(a));
}

/** Whether a wording may be offered. Trimming must not turn "never push" into "push". */
export function isSound({ text, sentence }: Wording, matcher: Matcher): boolean {
  return isQuotable(text) && !matcher.opposes(text, wholeOf(sentence));
}

/** Whether intake would let transcript text into a rule: it holds no link, secret, placeholder or override. */
export function isQuotable(text: string): boolean {
  const rule = ruleOf({ summary: oneLine(text), problem: SOUND_TEXT, solution: SOUND_TEXT });
  return /\p{L}/u.test(text) && !text.includes(REDACTED) && wordingFaults(rule, { mined: true }).length === 0;
}
