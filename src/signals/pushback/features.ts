import { Features, featureIndex, type Vector } from "../../model/features.ts";
import { likeness } from "../../model/likeness.ts";
import type { Observation } from "./observe.ts";

// All weights bear one penalty, so these say how freely each kind of feature may be used.
export const SCALES = { context: 0.35, act: 0.7, answer: 0.7, pasted: 0.5 };
const MIN_ACT_STRENGTH = 0.02;
const MAX_ACTS = 64;

const actIndexes = (name: string) => Int32Array.from({ length: MAX_ACTS }, (_, act) => featureIndex(`${name} ${act}`));
export const ACT_INDEXES = {
  person: { anywhere: actIndexes("person"), first: actIndexes("person first") },
  agent: { anywhere: actIndexes("agent"), first: actIndexes("agent first") },
};

function addActs(features: Features, strengths: Float32Array, indexes: Int32Array, scale: number): void {
  for (let act = 0; act < strengths.length; act++) {
    const strength = strengths[act] as number;
    if (strength >= MIN_ACT_STRENGTH) features.addAt(indexes[act] as number, strength * scale);
  }
}

const features = new Features();

function sharedFeatures({ words, acts, context }: Observation, actScale: number): Features {
  features.clear().addWords("own", words.person).addWords("answer", words.agent, { weight: SCALES.answer });
  for (const name of context) features.add(name, SCALES.context);
  for (const speaker of ["person", "agent"] as const) {
    addActs(features, acts[speaker].anywhere, ACT_INDEXES[speaker].anywhere, actScale);
    addActs(features, acts[speaker].first, ACT_INDEXES[speaker].first, SCALES.act);
  }
  return features;
}

/** What tells pushback from the rest, and a failure from a correction. Valid until the next call. */
export function verdictFeatures(seen: Observation): Features {
  return sharedFeatures(seen, SCALES.act)
    .addCharacters("own", seen.own, { shortest: 3, longest: 4 })
    .addWords("pasted", seen.words.pasted, { longest: 1, weight: SCALES.pasted });
}

/** An observation with the first models' probabilities: of pushback, and of a failure if it is pushback. */
export interface Weighed {
  seen: Observation;
  pushback: number;
  failure: number;
  topics?: Record<keyof Observation["words"], Vector>;
}

/** A prompt is compared with this many before it, so that a long session costs no more for each. */
const RECENT_PROMPTS = 12;
const FADING = 0.6;
const TOPIC_CHARS = { shortest: 4, kept: 6 };

const topicFeatures = new Features();

function topicOf(all: string[]): Vector {
  const telling = all.filter((word) => word.length >= TOPIC_CHARS.shortest || word > "\u3000");
  const vector = topicFeatures.clear().addWords("", telling, { longest: 1, chars: TOPIC_CHARS.kept }).copy();
  vector.indexes.sort();
  return vector;
}

function topicsOf(one: Weighed) {
  const { person, agent, pasted } = one.seen.words;
  one.topics ??= { person: topicOf(person), agent: topicOf(agent), pasted: topicOf(pasted) };
  return one.topics;
}

/** How a prompt stands to those just before it: how much pushback they held, and how like it they were. */
export function echoesOf(session: Weighed[], place: number): Record<string, number> {
  const own = session[place] as Weighed;
  const earlier = session.slice(Math.max(0, place - RECENT_PROMPTS), place).reverse();
  const [last, lastButOne] = earlier;
  const echoes: Record<string, number> = {
    "pushback now": own.pushback,
    "failure now": own.pushback * own.failure,
    "pushback last": last?.pushback ?? 0,
    "pushback last but one": lastButOne?.pushback ?? 0,
    "failure twice": last ? own.failure * last.failure * last.pushback : 0,
    "pushback lately": earlier.reduce((sum, { pushback }, back) => sum + (pushback * FADING ** back) / 2, 0),
    "pushback at most": Math.max(0, ...earlier.map(({ pushback }) => pushback)),
  };
  for (const part of ["person", "agent", "pasted"] as const) {
    const alike = earlier.map((other) => likeness(topicsOf(own)[part], topicsOf(other)[part]));
    echoes[`like ${part}`] = Math.max(0, ...alike);
    echoes[`like last ${part}`] = alike[0] ?? 0;
    echoes[`like pushback ${part}`] = 2 * Math.max(0, ...earlier.map((one, back) => one.pushback * (alike[back] ?? 0)));
  }
  return echoes;
}

/** What tells a repeat from other pushback. Valid until the next call. */
export function repeatFeatures(seen: Observation, echoes: Record<string, number>): Features {
  const all = sharedFeatures(seen, 1);
  for (const [name, value] of Object.entries(echoes)) all.add(name, value);
  return all;
}
