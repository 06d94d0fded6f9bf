import { uniq } from "es-toolkit";
import { type StoredLinear, storeLinear } from "../../src/model/linear.ts";
import { termIndex } from "../../src/model/terms.ts";
import { topicFeatures } from "../../src/signals/instructions/topics.ts";
import { groupBy } from "../../src/text/group-by.ts";
import { words } from "../../src/text/tokens.ts";
import type { ExampleHistory, WrittenLine } from "./instruction-examples.ts";

/** `jointScorer` numbers its models in one byte. */
const MAX_TOPICS = 256;
/** A term that more topics use is filler. */
const MAX_TOPICS_PER_TERM = 40;
const BIAS = -5;
const PENALTY = 0.05;
const STEPS = { count: 25, size: 2 };
/** One in so many of the corpus's sentences that state no preference is an example of no topic. */
const BACKGROUND = { every: 4, weight: 0.3 };

/** The weight of one term for one topic, and what Adagrad keeps for it. */
interface Link {
  term: number;
  topic: number;
  weight: number;
  slope: number;
  squares: number;
}

/**
 * A model for each written instruction; lines that start with the same wording are one. A term has a weight only for
 * the topics whose written wordings hold it, so the corpus can lower a weight, but none of its words gets one.
 */
export function fitTopics(histories: ExampleHistory[], lines: WrittenLine[]): StoredLinear[] {
  const termsIn = (some: WrittenLine[]) =>
    uniq(some.flatMap(({ wordings }) => wordings.map(({ text }) => text))).map((text) => words(text).map(termIndex));
  const instructions = lines.filter(({ kind }) => kind === "instruction");
  const topics = [...groupBy(instructions, ({ wordings }) => wordings[0]?.text).values()].map(termsIn);
  if (topics.length > MAX_TOPICS)
    throw new Error(`the examples hold ${topics.length} topics; the most is ${MAX_TOPICS}.`);
  const typed = histories
    .flatMap(({ prompts }) => prompts.filter(({ lessons, label }) => lessons.length === 0 && !label?.general))
    .flatMap(({ own }) => own)
    .filter((_, at) => at % BACKGROUND.every === 0);

  const all = topics.flatMap((texts, topic) =>
    uniq(texts.flat()).map((term): Link => ({ term, topic, weight: 0, slope: 0, squares: 0.001 })),
  );
  const byTerm = new Map([...groupBy(all, ({ term }) => term)].filter(([, own]) => own.length <= MAX_TOPICS_PER_TERM));
  const exampleOf = (terms: number[], topic?: number, weight = 1) => {
    const links = uniq(terms).flatMap((term) => byTerm.get(term) ?? []);
    const [value = 0] = topicFeatures(uniq(terms)).values;
    return { links, rivals: uniq(links.map((link) => link.topic)), value, topic, weight };
  };
  const examples = [
    ...topics.flatMap((texts, topic) => texts.map((terms) => exampleOf(terms, topic))),
    ...termsIn(lines.filter(({ kind }) => kind !== "instruction")).map((terms) => exampleOf(terms)),
    ...typed.map(({ terms }) => exampleOf(terms, undefined, BACKGROUND.weight)),
  ];

  const links = [...byTerm.values()].flat();
  const odds = new Float64Array(topics.length);
  for (let step = 0; step < STEPS.count; step++) {
    for (const { links, rivals, value, topic, weight } of examples) {
      odds.fill(BIAS);
      for (const link of links) odds[link.topic] = (odds[link.topic] as number) + value * link.weight;
      let total = 1;
      for (const rival of rivals) {
        odds[rival] = Math.exp(odds[rival] as number);
        total += odds[rival];
      }
      for (const link of links) {
        link.slope += weight * value * ((odds[link.topic] as number) / total - Number(link.topic === topic));
      }
    }
    for (const link of links) {
      const slope = link.slope + PENALTY * link.weight;
      link.slope = 0;
      link.squares += slope * slope;
      link.weight = Math.max(0, link.weight - (STEPS.size * slope) / Math.sqrt(link.squares));
    }
  }
  return topics.map((_, topic) => {
    const own = links.filter((link) => link.topic === topic && link.weight > 0);
    return storeLinear(BIAS, new Map(own.map(({ term, weight }) => [term, weight])));
  });
}
