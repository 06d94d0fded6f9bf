import { maxBy } from "es-toolkit";
import { sigmoid } from "../../model/linear.ts";
import { Matcher } from "../../model/matcher.ts";
import type { SentenceModels } from "../../signals/instructions/models.ts";
import { type SentenceSignal, withTopics } from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";
import type { Instruction } from "./find-instructions.ts";
import { coverageOf } from "./group-measures.ts";
import { keyOf, type SignalledPrompt, type TypedSentence } from "./typed-sentences.ts";
import { isSound, type Wording, wordingsOf } from "./word-rule.ts";

/** As log odds. */
const LEAST = { standing: 0, rule: -2 };
/** A longer prompt is a specification, whose "always" and "never" are about the thing to be built. */
const MAX_SENTENCES = 10;
/** A sentence that holds this much of what a recurring instruction's sentences share is that instruction. */
const SAME_COVERAGE = 0.8;
const MAX_ORDERS = 30;

export interface StandingOrder {
  /** Each time that it was typed in these words, oldest first. */
  sentences: TypedSentence[];
  wording: Wording;
  score: number;
}

/** The orders that say outright that they hold from now on, latest first, but for those that recur. */
export function findStandingOrders(
  prompts: SignalledPrompt[],
  recurring: Instruction[],
  models: SentenceModels,
): StandingOrder[] {
  const matcher = new Matcher();
  const drafted = new Set(recurring.flatMap(({ sentences }) => sentences.map(({ signal }) => signal)));
  const saysRecurring = (signal: SentenceSignal) =>
    recurring.some(
      ({ shared, wording }) =>
        coverageOf(withTopics(signal), shared) > SAME_COVERAGE && !matcher.opposes(signal.text, wording.text),
    );
  const typed = prompts.flatMap((prompt) =>
    prompt.sentences
      .filter(
        ({ standing, sentences, clauseOf }) => !clauseOf && standing > LEAST.standing && sentences <= MAX_SENTENCES,
      )
      .map((signal) => ({ prompt, signal })),
  );
  const copies = groupBy(typed, ({ signal }) => keyOf(signal));
  const merit = ({ fit, measures: { rule = 0 } }: Wording) => fit + rule / 2;
  const clearest = (sentences: TypedSentence[]) => {
    const best = maxBy(wordingsOf(sentences, undefined, models), merit);
    return best && (best.measures.rule ?? 0) > LEAST.rule && isSound(best, matcher) ? best : undefined;
  };
  const isDrafted = ({ prompt, signal }: TypedSentence) =>
    prompt.sentences.some((other) => drafted.has(other) && (other.clauseOf ?? other.text) === signal.text);
  const orders: StandingOrder[] = [];
  const seen = new Set<string>();
  for (const { prompt, signal } of typed.toReversed()) {
    if (isDrafted({ prompt, signal }) || seen.has(keyOf(signal)) || saysRecurring(signal)) continue;
    // "Add that to AGENTS.md" points at a sentence beside it.
    const wholes = prompt.sentences.filter(({ clauseOf }) => !clauseOf);
    const at = wholes.indexOf(signal);
    const beside = [at - 1, at + 1].flatMap((near) => wholes[near] ?? []).filter(({ rule }) => rule > 0);
    const wording = clearest([{ prompt, signal }]) ?? clearest(beside.map((other) => ({ prompt, signal: other })));
    if (!wording || isDrafted(wording.sentence)) continue;
    const sentences = wording.sentence.signal === signal ? (copies.get(keyOf(signal)) ?? []) : [wording.sentence];
    if (wording.sentence.signal === signal) seen.add(keyOf(signal));
    const score = sigmoid(signal.standing) * sigmoid(wording.measures.rule ?? 0);
    if (orders.push({ sentences, wording, score }) === MAX_ORDERS) break;
  }
  return orders;
}
