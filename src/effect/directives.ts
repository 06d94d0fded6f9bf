import { shippedRestatements } from "../model/restatements.ts";
import { sentences } from "../text/sentences.ts";

const LINK = /\[([^[\]]*)\]\([^()]*\)/g;
const MIN_RULE_STRENGTH = 0.35;

/** The sentences of a text that give the agent a rule. Most of an instruction file only describes the project. */
export function directivesIn(text: string): string[] {
  const { moodOf } = shippedRestatements();
  return sentences(text.replace(LINK, "$1")).filter((sentence) => moodOf(sentence).rule >= MIN_RULE_STRENGTH);
}
