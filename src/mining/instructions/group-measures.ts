import { sumBy } from "es-toolkit";
import { BUCKETS } from "../../model/features.ts";
import type { Subject } from "../../model/likeness.ts";
import { type Linear, sigmoid } from "../../model/linear.ts";
import { rarityOf } from "../../model/terms.ts";
import type { Ranker } from "../../signals/instructions/models.ts";
import type { HistoryFigures, Sentence } from "./typed-sentences.ts";

/** A larger group is measured on this many of its sentences, spread evenly over time. */
const MAX_MEASURED = 24;
/** A term is at a group's core if this share of its sentences hold it. */
const CORE_SHARE = 0.6;

export type Measures = Record<string, number>;

const SQUASHED_TO = 1.5;

export const squash = (value: number, { centre, spread }: { centre: number; spread: number }) =>
  SQUASHED_TO * Math.tanh((value - centre) / spread / SQUASHED_TO);

/** The chance that a group is one instruction. */
export function rate(measures: Measures, ranker: Ranker): number {
  let odds = ranker.bias;
  for (const name in ranker.measures) {
    const scale = ranker.measures[name] as Ranker["measures"][string];
    odds += scale.weight * squash(measures[name] ?? 0, scale);
  }
  return sigmoid(odds);
}

function sampleOf<Item>(items: Item[], most = MAX_MEASURED): Item[] {
  if (items.length <= most) return items;
  return Array.from({ length: most }, (_, at) => items[Math.floor((at * items.length) / most)] as Item);
}

/** What a group's sentences have in common, as a subject of length 1. A term counts by the pairs that share it. */
export function sharedSubject(sentences: Sentence[]): Subject {
  const sums: Subject = new Map();
  const shared: Subject = new Map();
  for (const { subject } of sampleOf(sentences)) {
    for (const [term, weight] of subject) {
      const before = sums.get(term) ?? 0;
      if (before > 0) shared.set(term, (shared.get(term) ?? 0) + before * weight);
      sums.set(term, before + weight);
    }
  }
  let total = 0;
  for (const product of shared.values()) total += product;
  for (const [term, product] of shared) shared.set(term, Math.sqrt(product / total));
  return shared;
}

/** From 0 to 1: how much of a shared subject these terms hold. */
export const coverageOf = (terms: number[], shared: Subject) => sumBy(terms, (term) => (shared.get(term) ?? 0) ** 2);

/**
 * What the ranker reads: how a group was worded, how alike, and where. No measure names a word or a project.
 * They stand in one literal: V8 makes a hash table of an object that is spread or added to, at five times the size.
 */
export function measureGroup(all: Sentence[], history: HistoryFigures, rarity: Linear): Measures {
  const sentences = sampleOf(all);
  const count = sentences.length;
  const mean = (of: (sentence: Sentence) => number | boolean) => {
    let sum = 0;
    for (let at = 0; at < count; at++) sum += +of(sentences[at] as Sentence);
    return sum / count;
  };
  const likeness = meanLikeness(sentences);
  const core = measureCore(sentences, history, rarity);
  const stated = measurePreference(sentences);
  return {
    size: Math.log(all.length),
    twoFamilies: Number(new Set(all.map(({ prompt }) => prompt.family)).size === 2),
    historySentences: Math.log(history.sentences),
    likeness,
    rootLikeness: Math.sqrt(Math.max(likeness, 0)),
    opensSession: mean(({ prompt }) => prompt.opensSession),
    correction: mean(({ prompt }) => prompt.verdict === "correction"),
    failure: mean(({ prompt }) => prompt.verdict === "failure"),
    promptChars: mean(({ prompt }) => Math.log1p(prompt.chars)),
    promptLengths: new Set(sentences.map(({ prompt }) => prompt.chars)).size / count,
    terms: mean(({ signal }) => Math.log(signal.terms.length)),
    amongRetyped: mean(({ amongRetyped }) => amongRetyped),
    leadMargin: core.leadMargin,
    shortAndApart: core.shortAndApart,
    coreTerms: core.coreTerms,
    coreMeanKeyness: core.coreMeanKeyness,
    coreRarity: core.coreRarity,
    topRarity: core.topRarity,
    topPerFamily: core.topPerFamily,
    topFamilies: core.topFamilies,
    topic: stated.topic,
    behindInPrompt: stated.behindInPrompt,
    "preference second": stated.second,
    preference: mean(({ signal }) => signal.preference),
    "preference share": mean(({ signal }) => sigmoid(signal.preference)),
    "routine share": mean(({ signal }) => sigmoid(signal.routine)),
    "remark share": mean(({ signal }) => sigmoid(signal.remark)),
    rule: mean(({ signal }) => signal.rule),
    "rule share": mean(({ signal }) => sigmoid(signal.rule)),
  };
}

// By term: its place in the lists of the group that is being measured, if `terms` there agrees. It is never cleared.
const places = new Int32Array(BUCKETS);

/** The mean cosine of all pairs. */
function meanLikeness(sentences: Sentence[]): number {
  const terms: number[] = [];
  const sums: number[] = [];
  let products = 0;
  const add = (weight: number, term: number) => {
    const place = places[term] as number;
    if (place < terms.length && terms[place] === term) {
      products += (sums[place] as number) * weight;
      sums[place] = (sums[place] as number) + weight;
    } else {
      places[term] = terms.push(term) - 1;
      sums.push(weight);
    }
  };
  for (const { subject } of sentences) subject.forEach(add);
  return (2 * products) / sentences.length / (sentences.length - 1);
}

interface HeldTerm {
  term: number;
  count: number;
  weight: number;
  mass: number;
}

function heldTerms(sentences: Sentence[]): HeldTerm[] {
  const held: HeldTerm[] = [];
  for (const { signal, subject } of sentences) {
    for (let at = 0; at < signal.terms.length; at++) {
      const term = signal.terms[at] as number;
      const weight = signal.weights[at] as number;
      const mass = subject.get(term) ?? 0;
      const place = places[term] as number;
      const entry = place < held.length ? held[place] : undefined;
      if (entry?.term === term) {
        entry.count++;
        entry.weight += weight;
        entry.mass += mass;
      } else places[term] = held.push({ term, count: 1, weight, mass }) - 1;
    }
  }
  return held;
}

/** Of the terms that most of the sentences hold: how telling they are, and how much they belong to this group alone. */
function measureCore(sentences: Sentence[], history: HistoryFigures, rarity: Linear) {
  const held = heldTerms(sentences);
  const common = held.filter(({ count }) => count >= Math.max(2, CORE_SHARE * sentences.length));
  const core = (common.length > 0 ? common : held.slice()).sort((a, b) => b.mass - a.mass).slice(0, common.length || 1);
  const total = (of: (entry: HeldTerm) => number) => core.reduce((sum, entry) => sum + of(entry), 0);
  const keyness = ({ weight, count }: HeldTerm) => (weight / count) ** 2;
  const mass = total((entry) => entry.mass ** 2) || 1;
  const { term = 0 } = core[0] ?? {};
  const holders = history.holders.get(term) ?? 1;
  const families = history.familiesHolding.get(term) ?? 1;
  // "Don't add comments" and "don't add emojis" share all but what they are about.
  const leads = { own: 0, margin: 0 };
  for (const { signal } of sentences) {
    let shared = 0.1;
    let own = 0.1;
    for (let at = 0; at < signal.terms.length; at++) {
      const term = signal.terms[at] as number;
      const lead = (signal.weights[at] as number) * rarityOf(term, rarity);
      if (held[places[term] as number]?.count === 1) own = Math.max(own, lead);
      else shared = Math.max(shared, lead);
    }
    leads.own += Number(shared < own);
    leads.margin += shared / (shared + own);
  }
  return {
    leadMargin: leads.margin / sentences.length,
    shortAndApart: leads.own / sentences.length / Math.log(history.sentences),
    coreTerms: Math.log(core.length),
    coreMeanKeyness: total((entry) => keyness(entry) * entry.mass ** 2) / mass,
    coreRarity: total((entry) => rarityOf(entry.term, rarity) * entry.mass ** 2) / mass,
    topRarity: rarityOf(term, rarity),
    topPerFamily: Math.log(holders / families),
    topFamilies: Math.log(families / history.families),
  };
}

/** Whether the sentences state a common preference, whether two of them state any, and whether each leads its prompt. */
function measurePreference(sentences: Sentence[]) {
  let [topic, behind, best, second] = [0, 0, -Infinity, -Infinity];
  for (const { signal, prompt } of sentences) {
    let leading = signal.preference;
    for (const { preference } of prompt.sentences) leading = Math.max(leading, preference);
    behind += leading - signal.preference;
    topic += signal.topics?.[0]?.[1] ?? 0;
    second = Math.max(second, Math.min(best, signal.preference));
    best = Math.max(best, signal.preference);
  }
  const count = sentences.length;
  return { topic: topic / count, behindInPrompt: behind / count, second: count > 1 ? second : best };
}
