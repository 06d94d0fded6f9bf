import type { Verdict } from "../../history/moments.ts";
import { type Subject, subjectFinder } from "../../model/likeness.ts";
import type { Linear } from "../../model/linear.ts";
import {
  LEAST_PREFERENCE,
  type SentenceSignal,
  type TypedPrompt,
} from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";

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
  const families = [...groupBy(prompts, ({ family }) => family).values()];
  const { holders, familiesHolding } = countTerms(families);
  const figures: HistoryFigures = { sentences: signals.length, families: families.length, holders, familiesHolding };

  const subjectOf = subjectFinder(holders, signals.length, rarity);
  const byKey = new Map<string, { typed: number; sentences: Sentence[] }>();
  const copies = signals.map((signal) => {
    const key = keyOf(signal);
    const same = byKey.get(key) ?? { typed: 0, sentences: [] };
    if (++same.typed === 1) byKey.set(key, same);
    return same;
  });
  const wordings: Sentence[][] = [];
  let [first, order] = [0, 0];
  for (const prompt of prompts) {
    const own = copies.slice(first, first + prompt.sentences.length);
    first += own.length;
    const retyped = own.filter(({ typed }) => typed > 1).length;
    own.forEach(({ typed, sentences: same }, at) => {
      const signal = prompt.sentences[at] as SentenceSignal;
      if (signal.preference < LEAST_PREFERENCE) return;
      if (same.length === 0) wordings.push(same);
      const subject = same[0]?.subject ?? subjectOf(signal);
      const amongRetyped = (retyped - Number(typed > 1)) / (own.length + 1);
      const inTemplate = signal.sentences >= TEMPLATE.sentences && amongRetyped > TEMPLATE.retyped;
      same.push({ prompt, signal, subject, order: order++, amongRetyped, inTemplate });
    });
  }
  return { wordings, figures };
}

function countTerms(families: SignalledPrompt[][]) {
  const counts = new Map<number, { sentences: number; families: number; lastFamily: number }>();
  families.forEach((prompts, family) => {
    for (const { terms } of prompts.flatMap(({ sentences }) => sentences)) {
      for (let at = 0; at < terms.length; at++) {
        const count = counts.get(terms[at] as number);
        if (!count) counts.set(terms[at] as number, { sentences: 1, families: 1, lastFamily: family });
        else {
          count.sentences++;
          if (count.lastFamily !== family) count.families++;
          count.lastFamily = family;
        }
      }
    }
  });
  const [holders, familiesHolding] = [new Map<number, number>(), new Map<number, number>()];
  counts.forEach(({ sentences, families }, term) => {
    holders.set(term, sentences);
    familiesHolding.set(term, families);
  });
  return { holders, familiesHolding };
}

export const wholeOf = ({ signal }: TypedSentence) => signal.clauseOf ?? signal.text;

export const promptsOf = (sentences: TypedSentence[]) => [...new Set(sentences.map(({ prompt }) => prompt))];

export const spansFamilies = (items: { prompt: Occurrence }[]) =>
  items.some(({ prompt }) => prompt.family !== items[0]?.prompt.family);
