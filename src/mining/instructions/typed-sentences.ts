import type { Verdict } from "../../history/moments.ts";
import type { Linear } from "../../model/linear.ts";
import {
  LEAST_PREFERENCE,
  type SentenceSignal,
  type TypedPrompt,
} from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";
import { countHolders, type Subject, subjectFinder } from "./group-alike.ts";

/** A prompt of this many sentences is a template if more than this share of them was typed elsewhere too. */
const TEMPLATE = { sentences: 4, retyped: 0.45 };

/** A prompt, and where it stands. */
export interface Occurrence {
  id: string;
  session: string;
  family: string;
  project: string;
  position: number;
}

/** A prompt with its signals: all that regrouping reads. */
export interface SignalledPrompt extends Occurrence {
  /** When it was typed, in days since 1970. */
  day: number;
  verdict: Verdict;
  opensSession: boolean;
  chars: number;
  sentences: SentenceSignal[];
}

/** A row of `instructions/prompts`. */
export type PromptRow = Omit<SignalledPrompt, "sentences" | "chars"> & TypedPrompt;

/** One sentence, at one of the times that it was typed. */
export interface TypedSentence {
  prompt: SignalledPrompt;
  signal: SentenceSignal;
}

/** One that is ready to be grouped. */
export interface Sentence extends TypedSentence {
  subject: Subject;
  /** Among the history's sentences, from the oldest. */
  order: number;
  /** From 0 to 1: how much of the rest of its prompt was also typed in other prompts, as a template is. */
  amongRetyped: number;
  inTemplate: boolean;
}

/** What the ranker knows of the whole history. */
export interface HistoryFigures {
  sentences: number;
  families: number;
  /** By term: the sentences, and the families, that hold it. */
  holders: Map<number, number>;
  familiesHolding: Map<number, number>;
}

/** Equal for two sentences of the same terms in the same order. */
export const keyOf = ({ terms }: SentenceSignal) => terms.join();

/** The sentences that may be instructions, oldest first. Those in the same words are listed together. */
export function typedSentences(prompts: SignalledPrompt[], rarity: Linear) {
  const signals = prompts.flatMap(({ sentences }) => sentences);
  const holders = countHolders(signals);
  const families = [...groupBy(prompts, ({ family }) => family).values()];
  const familiesHolding = new Map<number, number>();
  for (const family of families) {
    const terms = new Set<number>();
    for (const { sentences } of family)
      for (const signal of sentences) for (const term of signal.terms) terms.add(term);
    for (const term of terms) familiesHolding.set(term, (familiesHolding.get(term) ?? 0) + 1);
  }
  const figures: HistoryFigures = { sentences: signals.length, families: families.length, holders, familiesHolding };

  const subjectOf = subjectFinder(holders, signals.length, rarity);
  const copiesOf = new Map<SentenceSignal, SentenceSignal[]>();
  for (const copies of groupBy(signals, keyOf).values()) for (const signal of copies) copiesOf.set(signal, copies);
  const isRetyped = (signal: SentenceSignal) => Number((copiesOf.get(signal)?.length ?? 0) > 1);
  const wordings = new Map<SentenceSignal[] | undefined, Sentence[]>();
  let order = 0;
  for (const prompt of prompts) {
    const retyped = prompt.sentences.reduce((sum, signal) => sum + isRetyped(signal), 0);
    for (const signal of prompt.sentences) {
      if (signal.preference < LEAST_PREFERENCE) continue;
      const same = wordings.get(copiesOf.get(signal)) ?? [];
      wordings.set(copiesOf.get(signal), same);
      const subject = same[0]?.subject ?? subjectOf(signal);
      const amongRetyped = (retyped - isRetyped(signal)) / (prompt.sentences.length + 1);
      const inTemplate = signal.sentences >= TEMPLATE.sentences && amongRetyped > TEMPLATE.retyped;
      same.push({ prompt, signal, subject, order: order++, amongRetyped, inTemplate });
    }
  }
  return { wordings: [...wordings.values()], figures };
}

export const wholeOf = ({ signal }: TypedSentence) => signal.clauseOf ?? signal.text;

export const promptsOf = (sentences: TypedSentence[]) => [...new Set(sentences.map(({ prompt }) => prompt))];

export const spansFamilies = (items: { prompt: Occurrence }[]) =>
  items.some(({ prompt }) => prompt.family !== items[0]?.prompt.family);
