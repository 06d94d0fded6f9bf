import { actReader, clauseWords } from "./acts.ts";
import type { StoredLinear } from "./linear.ts";

/**
 * What a sentence does. An `order` tells the agent to do something or not to, as a question or a report does not.
 * A `rule` would hold for other tasks too.
 */
export type Mood = "order" | "rule";

/** How strongly a sentence shows each mood, from 0 to 1. */
export type MoodReader = (sentence: string) => Record<Mood, number>;

/** A sentence is read whole: "before a release" is no rule without the rest. */
export const moodWords = (sentence: string) => clauseWords(sentence).flat();

export function moodReader({ order, rule }: Record<Mood, StoredLinear>): MoodReader {
  const reader = actReader({ order, rule });
  return (sentence) => {
    const [order = 0, rule = 0] = reader.read([moodWords(sentence)]).first;
    return { order, rule };
  };
}
