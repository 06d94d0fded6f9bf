// The matcher over a whole history: which prompts say a rule again?
import { difference, maxBy, memoize, once } from "es-toolkit";
import { clauses } from "../text/sentences.ts";
import { Features, type Vector } from "./features.ts";
import { loadLinear, probability, type StoredLinear } from "./linear.ts";
import { Matcher, shippedMatcher } from "./matcher.ts";
import { type Mood, moodReader } from "./moods.ts";
import { cosine, lengthOf, type Passage, PromptIndex, type Query, queryOf, type Term } from "./prompt-index.ts";
import { SPECIFIC, TELLING } from "./terms.ts";
import shipped from "./weights/restatements.json" with { type: "json" };

export interface StoredRestatements {
  moods: Record<Mood, StoredLinear>;
  /** The probability that a prompt restates a rule that has no evidence, and one that has. */
  alone: StoredLinear;
  withEvidence: StoredLinear;
  thresholds: Thresholds;
}

/** Somebody wrote a lesson because its subject keeps coming up. Most lines of an instruction file were never typed. */
export type RuleSource = "lesson" | "file";

export interface Thresholds {
  /** From what probability a prompt is sure, by each of the two models, and from what it is doubtful. */
  alone: number;
  withEvidence: number;
  doubtful: number;
  /** From what probability a prompt shows that the person says the rule at all. */
  plain: Record<RuleSource, number>;
}

export function loadRestatements({ moods, alone, withEvidence, thresholds }: StoredRestatements) {
  return { moodOf: moodReader(moods), alone: loadLinear(alone), withEvidence: loadLinear(withEvidence), thresholds };
}

export const shippedRestatements = once(() => loadRestatements(shipped));

/** A prompt that is enough like a rule to be weighed. */
export interface Suspect {
  passage: Passage;
  features: Vector;
  /** Whether it shares more with the rule or its evidence than one everyday word, such as "commit". */
  sharesEnough: boolean;
  /** Whether it opens with a term of the rule. "Remove the hard-coded colours" does not ask to hard-code them. */
  opensAlike: boolean;
}

export interface FindOptions {
  /** The prompts that are known to state the rule. They are left out of the result. */
  evidence?: number[];
  source?: RuleSource;
  isPushback?: (prompt: number) => boolean;
}

/** Each prompt is given by its place among the texts. */
export type Restating = Record<"sure" | "doubtful", number[]>;

/** Every prompt above `always` is weighed, and down to `least` only the likest few are. */
const COSINE = { least: 0.1, always: 0.35 };
/** A line of a file is only looked for in its own words. Most have no prompt this much like them, and cost no more. */
const MIN_COSINE_OF_LINE = 0.5;
const LIKEST_FEW = 30;
/** The likest prompts show how this person words the rule, and so vouch for others like them. */
const WITNESSES = 8;
const MAX_EVIDENCE = 12;
/** Terms this close together are a pair. */
const PAIR_REACH = 3;
const MIN_ORDER = 0.5;
const MAX_TERMS_OF_SHORT_RULE = 2;

const features = new Features();

/**
 * Some prompt is always the most like a rule, even one that nobody ever typed. So without evidence, none is sure until
 * one is plain enough to show that the rule is said at all.
 */
export function sureAmong<Weighed extends { chance: number; canBeSure: boolean }>(
  weighed: Weighed[],
  basis: RuleSource | "evidence",
  thresholds: Thresholds,
): Weighed[] {
  const least = basis === "evidence" ? thresholds.withEvidence : thresholds.alone;
  const likely = weighed.filter(({ chance, canBeSure }) => canBeSure && chance >= least);
  return basis === "evidence" || likely.some(({ chance }) => chance >= thresholds.plain[basis]) ? likely : [];
}

export class RestatementSearch {
  readonly #index;
  readonly #model;
  readonly #matcher;
  readonly #moodOf;

  /** `texts` holds the person's own words in each prompt. */
  constructor(texts: string[], model = shippedRestatements(), matcherModel = shippedMatcher()) {
    this.#index = new PromptIndex(texts, matcherModel.weightOf);
    this.#model = model;
    this.#matcher = new Matcher(matcherModel);
    this.#moodOf = memoize(model.moodOf);
  }

  find(rule: string, { evidence = [], source = "lesson", isPushback }: FindOptions = {}): Restating {
    if (source === "file" && !this.#hasWordsOf(rule)) return { sure: [], doubtful: [] };
    const model = this.#model[evidence.length > 0 ? "withEvidence" : "alone"];
    const { thresholds } = this.#model;
    const weighed = this.suspects(rule, evidence).flatMap((suspect) => {
      const chance = probability(model, suspect.features);
      const most = chance >= thresholds.doubtful && this.atMost(rule, suspect);
      if (!most) return [];
      const { prompt, sentence } = suspect.passage;
      // To name what a file bans is mostly to talk about it. It recalls the ban when it is a complaint.
      const onlyNames = source === "file" && !isPushback?.(prompt) && this.#matcher.opposes(sentence, rule);
      return { prompt, chance, canBeSure: most === "sure" && !onlyNames };
    });
    const sure = sureAmong(weighed, evidence.length > 0 ? "evidence" : source, thresholds);
    const promptsOf = (some: typeof weighed) => some.map(({ prompt }) => prompt);
    return { sure: promptsOf(sure), doubtful: promptsOf(difference(weighed, sure)) };
  }

  /** Whether any prompt is worded much like a rule. */
  #hasWordsOf(rule: string): boolean {
    return this.#index.search(queryOf([this.#index.termsOf(rule)]), MIN_COSINE_OF_LINE).length > 0;
  }

  /** The most that a suspect can be, whatever its probability. */
  atMost(rule: string, { passage: { sentence }, sharesEnough, opensAlike }: Suspect): "sure" | "doubtful" | undefined {
    // "Push to main" goes against a ban on that. "Why did you push to main?" has the same signs, and recalls it.
    const isOrder = this.#moodOf(sentence).order >= MIN_ORDER;
    if (isOrder && opensAlike && this.#matcher.difference(sentence, rule) === "opposite") return undefined;
    if (isOrder && this.#matcher.takesRefusedHalf(sentence, rule)) return "doubtful";
    return sharesEnough && !this.#matcher.replaces(sentence, rule) ? "sure" : "doubtful";
  }

  suspects(rule: string, evidence: number[]): Suspect[] {
    const index = this.#index;
    const terms = index.termsOf(rule);
    const query = queryOf([terms]);
    const stated = this.#statingPassages(query, evidence.slice(0, MAX_EVIDENCE));
    const statedQueries = stated.map((passage) => queryOf([passage.terms]));
    const whole = queryOf([terms, ...stated.map((passage) => passage.terms)], [Math.sqrt(stated.length) || 1]);
    const known = new Set(evidence);
    const all = index.search(whole, COSINE.least).filter(({ passage }) => !known.has(passage.prompt));
    // Prompts that tie are kept or left together, or those of one period could be favoured.
    const least = Math.min(COSINE.always, all[LIKEST_FEW]?.cosine ?? 0);
    const hits = all.filter((hit) => hit.cosine >= least);
    const top = hits[0]?.cosine ?? 0;
    const witnesses = hits.slice(0, WITNESSES).map((hit) => ({ ...hit, query: queryOf([hit.passage.terms]) }));
    const clauseQueries = clauses(rule).map((clause) => queryOf([index.termsOf(clause)]));
    const telling = (some: Term[]) => some.filter(({ learnt }) => learnt >= TELLING);
    const weigh = (some: Term[]) => sum(telling(some).map(({ learnt }) => learnt));
    const total = lengthOf(terms) ** 2;
    const findable = lengthOf(terms.filter(({ passages }) => passages.length > 0)) ** 2;

    let rank = 0;
    return hits.map(({ passage, cosine: alike }, place) => {
      if (alike !== hits[place - 1]?.cosine) rank = place;
      const passages = index.passagesOf[passage.prompt] as Passage[];
      const bestCosine = (one: Query | undefined) => Math.max(...passages.map((each) => (one ? cosine(one, each) : 0)));
      const inPassage = terms.filter((term) => passage.terms.includes(term));
      const inPrompt = terms.filter((term) => passages.some((each) => each.terms.includes(term)));
      const others = witnesses.filter((witness) => witness.passage !== passage);
      const votes = others.map((witness) => witness.cosine ** 2 * cosine(witness.query, passage));
      const shared = Math.max(
        weigh(inPrompt),
        ...statedQueries.map((one) => weigh(passage.terms.filter((term) => one.has(term)))),
      );
      const { order, rule: isRule } = this.#moodOf(passage.sentence);
      const toEvidence = statedQueries.map(bestCosine);
      const isSlight = telling(inPrompt).length < 2 && telling(terms).length > MAX_TERMS_OF_SHORT_RULE;
      features
        .clear()
        .add("cosine", alike)
        .add("root of cosine", Math.sqrt(alike))
        .add("cosine to the rule", bestCosine(query))
        .add("cosine to its first clause", bestCosine(clauseQueries[0]))
        .add("cosine to any clause", Math.max(0, ...clauseQueries.map(bestCosine)))
        .add("cosine to any evidence", Math.max(0, ...toEvidence))
        .add("covered by the passage", total && lengthOf(inPassage) ** 2 / total)
        .add("covered by the prompt", total && lengthOf(inPrompt) ** 2 / total)
        .add("covered of what can be", findable && lengthOf(inPassage) ** 2 / findable)
        .add("shared terms", Math.log1p(shared) / 2)
        .add("shared phrase", this.#matcher.score(passage.text, rule))
        .add("shared pairs", Math.log1p(sharedPairs(terms, passage.terms)))
        .add("covered by the history", total && findable / total)
        .add("share of the passage", (lengthOf(inPassage) / passage.length) ** 2)
        .add("rarest shared", Math.max(0, ...inPassage.map(({ square }) => square)) / 25)
        .add("one term of many", Number(isSlight))
        .add("top cosine", top)
        .add("share of top", alike / top)
        .add("rank", Math.log1p(rank) / 3)
        .add("witnesses", sum(votes) / (sum(others.map((witness) => witness.cosine ** 2)) + 0.02))
        .add("best witness", Math.sqrt(Math.max(0, ...votes)))
        .add("short", 1 / (1 + passage.terms.length))
        .add("passages", Math.log(passages.length) / 3)
        .add("copies", Math.log(index.copies.get(passage.sentence) ?? 1) / 3)
        .add("prompts", Math.log(index.passagesOf.length) / 5)
        .add("order", order)
        .add("rule", isRule);
      const [opening] = telling(passage.terms);
      return {
        ...{ passage, features: features.copy() },
        sharesEnough: shared >= Math.min(SPECIFIC, weigh(terms)),
        opensAlike: opening !== undefined && terms.includes(opening),
      };
    });
  }

  /** A prompt says other things too. This is the part of each that is most like the rule and the other evidence. */
  #statingPassages(rule: Query, evidence: number[]): Passage[] {
    const all = evidence.map((prompt) => this.#index.passagesOf[prompt] ?? []);
    const wholes = all.map((passages) => queryOf([[...new Set(passages.flatMap(({ terms }) => terms))]]));
    return all.flatMap((passages, place) => {
      const others = wholes.filter((_, other) => other !== place);
      const support = (one: Passage) =>
        cosine(rule, one) + sum(others.map((other) => cosine(other, one))) / Math.max(1, others.length);
      const best = maxBy(passages, support);
      return best && support(best) > 0 ? best : [];
    });
  }
}

/** How many pairs of terms stand close together, and in the same order, in both lists. */
function sharedPairs(ours: Term[], theirs: Term[]): number {
  const places = ours.map((term) => theirs.indexOf(term));
  const follows = (place: number) => (later: number) => later > place && later <= place + PAIR_REACH;
  return sum(
    places.map((place, at) =>
      place < 0 ? 0 : places.slice(at + 1, at + 1 + PAIR_REACH).filter(follows(place)).length,
    ),
  );
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
