import { meanBy, sumBy } from "es-toolkit";
import { type Linear, sigmoid } from "../../model/linear.ts";
import type { Ranker } from "../../signals/instructions/models.ts";
import { rarityOf } from "../../signals/instructions/terms.ts";
import type { Subject } from "./group-alike.ts";
import { TermSums } from "./term-sums.ts";
import type { HistoryFigures, Sentence } from "./typed-sentences.ts";

/** A larger group is measured on this many of its sentences, spread evenly over time. */
const MAX_MEASURED = 24;
/** A term is at a group's core if this share of its sentences hold it. */
const CORE_SHARE = 0.6;
const SCORES = (["preference", "wording", "general", "routine", "remark", "rule"] as const).map((name) => ({
  name,
  best: `${name} best`,
  share: `${name} share`,
}));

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

/** What the ranker reads: how a group was worded, how alike, when and where. No measure names a word or a project. */
export function measureGroup(all: Sentence[], history: HistoryFigures, rarity: Linear): Measures {
  const sentences = sampleOf(all);
  const count = sentences.length;
  const mean = (of: (sentence: Sentence) => number | boolean) =>
    sentences.reduce((sum, sentence) => sum + Number(of(sentence)), 0) / count;
  const distinct = (of: (sentence: Sentence) => unknown) => new Set(sentences.map(of)).size;
  const families = new Set(all.map(({ prompt }) => prompt.family)).size;
  const sum = new TermSums();
  const withItself = mean(({ subject }) => {
    let squares = 0;
    subject.forEach((weight, term) => {
      sum.add(term, weight);
      squares += weight * weight;
    });
    return squares;
  });
  const likeness = (sum.times(sum) / count - withItself) / (count - 1);

  const measures: Measures = {
    size: Math.log(all.length),
    families: Math.log(families),
    twoFamilies: Number(families === 2),
    ownFamily: families / all.length,
    historyFamilies: Math.log(history.families),
    historySentences: Math.log(history.sentences),
    likeness,
    rootLikeness: Math.sqrt(Math.max(likeness, 0)),
    wordings: distinct(({ subject }) => subject) / count,
    days: Math.log(distinct(({ prompt }) => Math.floor(prompt.day))),
    span: Math.log1p((all.at(-1)?.prompt.day ?? 0) - (all[0]?.prompt.day ?? 0)),
    opensSession: mean(({ prompt }) => prompt.opensSession),
    correction: mean(({ prompt }) => prompt.verdict === "correction"),
    failure: mean(({ prompt }) => prompt.verdict === "failure"),
    promptChars: mean(({ prompt }) => Math.log1p(prompt.chars)),
    promptLengths: distinct(({ prompt }) => prompt.chars) / count,
    terms: mean(({ signal }) => Math.log(signal.terms.length)),
    alone: mean(({ signal }) => 1 / signal.sentences),
    amongRetyped: mean(({ amongRetyped }) => amongRetyped),
    ...measureCore(sentences, history, rarity),
  };
  for (const { name, best, share } of SCORES) {
    let [total, highest, shares] = [0, -Infinity, 0];
    for (const { signal } of sentences) {
      const value = signal[name];
      total += value;
      highest = Math.max(highest, value);
      shares += sigmoid(value);
    }
    measures[name] = total / count;
    measures[best] = highest;
    measures[share] = shares / count;
  }
  return measures;
}

/** Of the terms that most of the sentences hold: how telling they are, and how much they belong to this group alone. */
function measureCore(sentences: Sentence[], history: HistoryFigures, rarity: Linear): Measures {
  const held = new Map<number, { term: number; count: number; weight: number; mass: number }>();
  for (const { signal, subject } of sentences) {
    for (let at = 0; at < signal.terms.length; at++) {
      const term = signal.terms[at] as number;
      const entry = held.get(term) ?? { term, count: 0, weight: 0, mass: 0 };
      entry.count++;
      entry.weight += signal.weights[at] as number;
      entry.mass += subject.get(term) ?? 0;
      if (entry.count === 1) held.set(term, entry);
    }
  }
  const heaviestFirst = [...held.values()].sort((a, b) => b.mass - a.mass);
  const common = heaviestFirst.filter(({ count }) => count >= Math.max(2, CORE_SHARE * sentences.length));
  const core = common.length > 0 ? common : heaviestFirst.slice(0, 1);
  const total = (of: (entry: (typeof core)[number]) => number) => core.reduce((sum, entry) => sum + of(entry), 0);
  const keyness = ({ weight, count }: (typeof core)[number]) => (weight / count) ** 2;
  const mass = total((entry) => entry.mass ** 2) || 1;
  const { term = 0, count = 0 } = core[0] ?? {};
  const holders = history.holders.get(term) ?? 1;
  const families = history.familiesHolding.get(term) ?? 1;
  // "Don't add comments" and "don't add emojis" share all but what they are about.
  const leads = sentences.map(({ signal: { terms, weights } }) => {
    const lead = { shared: 0.1, own: 0.1 };
    for (const [at, term] of terms.entries()) {
      const side = held.get(term)?.count === 1 ? "own" : "shared";
      lead[side] = Math.max(lead[side], (weights[at] as number) * rarityOf(term, rarity));
    }
    return lead;
  });
  return {
    leadsShared: meanBy(leads, ({ shared, own }) => Number(shared > own)),
    leadMargin: meanBy(leads, ({ shared, own }) => shared / (shared + own)),
    shortAndApart: meanBy(leads, ({ shared, own }) => Number(shared < own)) / Math.log(history.sentences),
    noCore: Number(common.length === 0),
    coreTerms: Math.log(core.length),
    coreKeyness: Math.log(total(keyness)),
    coreBestKeyness: Math.log(Math.max(...core.map(keyness))),
    coreMeanKeyness: total((entry) => keyness(entry) * entry.mass ** 2) / mass,
    coreRarity: total((entry) => rarityOf(entry.term, rarity) * entry.mass ** 2) / mass,
    coreWeight: Math.log(total((entry) => keyness(entry) * rarityOf(entry.term, rarity) ** 2)),
    coreShare: mass / sentences.length ** 2,
    topRarity: rarityOf(term, rarity),
    topOwned: count / holders,
    topPerFamily: Math.log(holders / families),
    topFamilies: Math.log(families / history.families),
  };
}
