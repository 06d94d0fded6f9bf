// Whether a sentence asks for a plan or a talk before any change, in wordings that go-gate's patterns do not list.
import { once } from "es-toolkit";
import { words } from "../text/tokens.ts";
import { actFeatures } from "./acts.ts";
import type { Vector } from "./features.ts";
import { lookUpScorer } from "./linear.ts";
import shipped from "./weights/talk-first.json" with { type: "json" };

export const MIN_LOG_ODDS = 1;
/** A longer sentence is pasted or describes something, and a sum over its words says little. */
export const MAX_SENTENCE_CHARS = 200;

const scorer = once(() => lookUpScorer(shipped.model));

/** Valid until the next call. */
export function talkFeatures(sentence: string): Vector {
  const own = words(sentence.replaceAll("'", ""), { syllables: true });
  return actFeatures(["^", ...own, /[?？]/.test(sentence) ? "?" : "$"]);
}

export function asksToTalk(sentence: string): boolean {
  return sentence.length <= MAX_SENTENCE_CHARS && scorer()(talkFeatures(sentence)) > MIN_LOG_ODDS;
}
