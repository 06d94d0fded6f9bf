import { Features } from "../../model/features.ts";
import { probability, score } from "../../model/linear.ts";
import { type Terms, type Topic, termIndex } from "../../model/terms.ts";
import { ownWords } from "../../text/own-words.ts";
import { clauses, sentences } from "../../text/sentences.ts";
import { words } from "../../text/tokens.ts";
import { addPlace, addShape, addWording, mapWordFeatures, type Place } from "./features.ts";
import type { SentenceModels } from "./models.ts";

/** The middle of a longer prompt is a plan or a specification, and is not read. */
const MAX_SENTENCES = 24;
const MAX_SENTENCE_CHARS = 600;
/** As log odds. A less likely sentence joins no instruction, and is kept only if it is short enough to be retyped. */
export const LEAST_PREFERENCE = -3.2;
const MIN_CLAUSE_WORDS = 3;
const MAX_RETYPED_WORDS = 12;
const MARKDOWN_LINK = /\[([^[\]\n]{1,100})\]\([^()\s]{1,300}\)/g;

export interface TypedPrompt {
  text: string;
  /** The lines that the client marked as pasted. */
  pasted?: string | null;
  /** The agent had not yet said or done anything in the session. */
  opensSession: boolean;
}

/** What one sentence or clause shows. The scores are the log odds of the models of the same names. */
export interface SentenceSignal extends Terms {
  /** As typed. */
  text: string;
  /** The whole sentence, if `text` is one of its clauses. */
  clauseOf?: string;
  /** How many sentences of the person's own the prompt has. */
  sentences: number;
  preference: number;
  /** `preference` from the words alone, wherever they stand. */
  wording: number;
  general: number;
  routine: number;
  remark: number;
  rule: number;
  standing: number;
  /** Only a sentence that may join an instruction has any. */
  topics?: Topic[];
}

/** The sentences of a prompt's own words that the models read. */
export function ownSentences({ text, pasted, opensSession }: TypedPrompt): (Place & { text: string })[] {
  const all = sentences(ownWords(text, { keepInline: true, pasted }).replace(MARKDOWN_LINK, "$1"));
  return all.flatMap((sentence, index) =>
    Math.min(index, all.length - 1 - index) < MAX_SENTENCES / 2 && sentence.length <= MAX_SENTENCE_CHARS
      ? { text: sentence, index, sentences: all.length, promptChars: text.length, opensSession }
      : [],
  );
}

const features = new Features();
const rounded = (value: number) => Math.round(value * 100) / 100;

/** A prompt's sentences that may be instructions or repeated requests. It depends on nothing but its arguments. */
export function sentenceSignals(prompt: TypedPrompt, models: SentenceModels): SentenceSignal[] {
  return ownSentences(prompt).flatMap((sentence) => {
    const whole = signalOf(sentence.text, sentence, models);
    const parts = clausesOf(sentence.text).flatMap((clause) => {
      const signal = signalOf(clause, sentence, models);
      return signal && signal.preference >= LEAST_PREFERENCE ? { ...signal, clauseOf: sentence.text } : [];
    });
    return whole ? [whole, ...parts] : parts;
  });
}

/** A reminder is often one clause of an order, so each clause of a longer sentence is read as well. */
function clausesOf(sentence: string): string[] {
  const long = clauses(sentence).filter((clause) => words(clause).length >= MIN_CLAUSE_WORDS);
  return long.length > 1 ? long : [];
}

function signalOf(text: string, place: Place, models: SentenceModels): SentenceSignal | undefined {
  const typed = words(text);
  if (typed.length === 0) return undefined;
  const wording = score(models.preference, addWording(features.clear(), text, typed).view());
  const shaped = addShape(features, text, typed).view();
  const preference = score(models.preference, addPlace(features, place).view());
  const standing = score(models.standing, shaped);
  if (preference < LEAST_PREFERENCE && standing < 0 && typed.length > MAX_RETYPED_WORDS) return undefined;
  const terms = termsOf(text, models, typed);
  const topics = preference < LEAST_PREFERENCE ? [] : models.topics(terms.terms);
  return {
    text,
    sentences: place.sentences,
    preference: rounded(preference),
    wording: rounded(wording),
    general: rounded(score(models.general, features.view())),
    routine: rounded(score(models.routine, shaped)),
    remark: rounded(score(models.remark, shaped)),
    rule: rounded(score(models.rule, shaped)),
    standing: rounded(standing),
    ...terms,
    ...(topics.length > 0 && { topics }),
  };
}

/** A sentence's terms, or some of them, with those that stand for its topics. */
export const withTopics = (signal: SentenceSignal, terms = signal.terms) =>
  signal.topics ? [...terms, ...signal.topics.map(([term]) => term)] : terms;

export function termsOf(text: string, { keyWord }: Pick<SentenceModels, "keyWord">, typed = words(text)): Terms {
  const all = typed.map(termIndex);
  const weights = new Map<number, number>();
  const chances = mapWordFeatures(text, typed, all, (word) => probability(keyWord, word));
  for (let at = 0; at < all.length; at++) {
    const term = all[at] as number;
    weights.set(term, Math.max(weights.get(term) ?? 0.01, rounded(Math.sqrt(chances[at] as number))));
  }
  return { terms: [...weights.keys()], weights: [...weights.values()] };
}
