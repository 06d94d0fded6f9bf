import { Features, featureIndex, type Vector } from "../../model/features.ts";
import { jointScorer, type StoredLinear } from "../../model/linear.ts";
import type { Topic } from "../../model/terms.ts";

// A topic is a preference that many people have, such as short answers. It joins "keep it short" with "too verbose",
// which share no word. Topics have no names: each is learnt from one line of model-written wordings.

const MAX_TOPICS = 2;
const LEAST_CHANCE = 0.05;

/** The likeliest topics of a text with these distinct terms, likeliest first. Most texts have none. */
export type TopicReader = (terms: number[]) => Topic[];

const features = new Features();

/** Valid until the next call. In a longer text each term counts for less, or length alone would make it sure. */
export function topicFeatures(terms: number[]): Vector {
  const value = (6 / (terms.length + 3)) ** 0.35;
  features.clear();
  for (const term of terms) features.addAt(term, value);
  return features.view();
}

/** Softmax over the topics that some term speaks for, and "none of them", whose score is 0. */
export function topicReader(models: StoredLinear[]): TopicReader {
  const scoresOf = jointScorer(models);
  const biases = Float32Array.from(models, ({ bias }) => bias);
  const topicTerms = models.map((_, topic) => featureIndex(`topic ${topic}`));
  return (terms) => {
    const scores = scoresOf(topicFeatures(terms));
    const likely: Topic[] = [];
    let total = 1;
    for (let topic = 0; topic < scores.length; topic++) {
      if (scores[topic] === biases[topic]) continue;
      const odds = Math.exp(scores[topic] as number);
      total += odds;
      if (odds >= LEAST_CHANCE) likely.push([topicTerms[topic] as number, odds]);
    }
    return likely
      .map(([term, odds]): Topic => [term, Math.round((100 * odds) / total) / 100])
      .filter(([, chance]) => chance >= LEAST_CHANCE)
      .sort((a, b) => b[1] - a[1])
      .slice(0, MAX_TOPICS);
  };
}
