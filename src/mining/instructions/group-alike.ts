import type { Linear } from "../../model/linear.ts";
import { shippedModels } from "../../signals/instructions/models.ts";
import { type Terms, termsOf } from "../../signals/instructions/sentence-signals.ts";
import { rarityOf } from "../../signals/instructions/terms.ts";
import { DisjointSets } from "../../text/disjoint-sets.ts";
import { append } from "../../text/group-by.ts";
import { TermSums } from "./term-sums.ts";

/** Weights by term. */
export type Subject = Map<number, number>;

// Each text meets only this many others on each of its heaviest terms, which keeps the work linear.
const TERMS_LOOKED_UP = 5;
const MET_PER_TERM = 12;
const LIKENESS_STEP = 0.05;
/** A word that nobody repeats, such as a typo or a name, should not keep two texts far apart. */
const WEIGHT_OF_UNREPEATED = 0.6;

/** Pair n is `ones[n]` and `others[n]`. A long history has millions, too many for an object each. */
interface Pairs {
  ones: Int32Array;
  others: Int32Array;
  likenesses: Float64Array;
}

export interface Group {
  /** Indexes into the subjects, ascending. */
  members: number[];
  /** The mean likeness at which its last parts were joined. */
  likeness: number;
}

/** Sentences about the same thing, as lists of their indexes, largest first. A sentence like no other is in none. */
export function groupSentences(texts: string[], leastLikeness = 0.25): number[][] {
  const models = shippedModels();
  const terms = texts.map((text) => termsOf(text, models));
  const subjects = terms.map(subjectFinder(countHolders(terms), terms.length, models.rarity));
  const groups = groupAlike(subjects, leastLikeness).widest.map(({ members }) => members);
  return groups.sort((a, b) => b.length - a.length);
}

/** How many of the texts hold each term. */
export function countHolders(texts: Terms[]): Map<number, number> {
  const holders = new Map<number, number>();
  for (const { terms } of texts) for (const term of terms) holders.set(term, (holders.get(term) ?? 0) + 1);
  return holders;
}

/**
 * Gives a text's subject, such that `overlap` of two is their cosine. A term weighs more the rarer it is, both among
 * the `total` texts and for people at large. One that no other text holds counts towards the length only.
 */
export function subjectFinder(holders: Map<number, number>, total: number, rarity: Linear) {
  return ({ terms, weights }: Terms): Subject => {
    let squares = 0;
    const weighed = terms.map((term, at) => {
      const held = holders.get(term) ?? 1;
      const rareness = Math.log((total + 1) / held) + rarityOf(term, rarity);
      const weight = rareness * (weights[at] as number) * (held > 1 ? 1 : WEIGHT_OF_UNREPEATED);
      squares += weight * weight;
      return held > 1 ? weight : 0;
    });
    const subject: Subject = new Map();
    for (const [at, weight] of weighed.entries()) {
      if (weight > 0) subject.set(terms[at] as number, weight / Math.sqrt(squares));
    }
    return subject;
  };
}

export function overlap(one: Subject, other: Subject): number {
  if (one.size > other.size) return overlap(other, one);
  let sum = 0;
  for (const [term, weight] of one) sum += weight * (other.get(term) ?? 0);
  return sum;
}

/**
 * Average linkage, from the most alike down to `leastLikeness`. `nested` holds each group as it stood after every
 * step at which it grew, and `widest` only the last of these, which share no member.
 */
export function groupAlike(subjects: Subject[], leastLikeness: number): { nested: Group[]; widest: Group[] } {
  const sums = subjects.map((subject) => {
    const sum = new TermSums();
    for (const [term, weight] of subject) sum.add(term, weight);
    return sum;
  });
  const { ones, others, likenesses } = closePairs(sums, leastLikeness);
  const sets = new DisjointSets();
  const clusters = sums.map((sum, index) => ({ sum, members: [index] }));
  const nested: Group[] = [];
  const latest = new Map<number, Group>();
  // By pair: the product of its clusters' sums, which holds for as long as they have that many members.
  const products = new Float64Array(ones.length);
  const productMembers = new Int32Array(ones.length);
  for (let step = Math.round(1 / LIKENESS_STEP) - 1; step * LIKENESS_STEP > leastLikeness - 1e-9; step--) {
    const likeness = step * LIKENESS_STEP;
    const grown = new Set<number>();
    const apart = new Set<number>();
    for (let pair = 0; pair < ones.length && (likenesses[pair] as number) >= likeness; pair++) {
      const one = sets.find(ones[pair] as number);
      const other = sets.find(others[pair] as number);
      let large = clusters[one];
      let small = clusters[other];
      const key = Math.min(one, other) * subjects.length + Math.max(one, other);
      if (one === other || !large || !small || apart.has(key)) continue;
      const members = large.members.length + small.members.length;
      if (productMembers[pair] !== members) products[pair] = large.sum.times(small.sum);
      productMembers[pair] = members;
      // The mean of the cosines between two clusters is the product of their sums, over the number of pairs.
      if ((products[pair] as number) < likeness * large.members.length * small.members.length) {
        apart.add(key);
        continue;
      }
      if (large.members.length < small.members.length) [large, small] = [small, large];
      large.sum.addAll(small.sum);
      for (const member of small.members) large.members.push(member);
      sets.join(one, other);
      clusters[sets.find(one)] = large;
      grown.add(sets.find(one));
      latest.delete(Math.max(one, other));
    }
    for (const root of grown) {
      if (sets.find(root) !== root) continue;
      const group = { members: clusters[root]?.members.toSorted((a, b) => a - b) ?? [], likeness };
      nested.push(group);
      latest.set(root, group);
    }
  }
  return { nested, widest: [...latest.values()] };
}

/** The most alike first. On each term, a text meets the next few texts that give the term about the same weight. */
function closePairs(subjects: TermSums[], leastLikeness: number): Pairs {
  const byTerm = new Map<number, { index: number; weight: number }[]>();
  subjects.forEach(({ terms, weights }, index) => {
    const all = weights.map((weight, at) => ({ term: terms[at] as number, index, weight }));
    if (all.length > TERMS_LOOKED_UP) all.sort((a, b) => b.weight - a.weight).length = TERMS_LOOKED_UP;
    for (const one of all) append(byTerm, one.term, one);
  });
  const met = subjects.map((): number[] => []);
  for (const holders of byTerm.values()) {
    holders.sort((a, b) => b.weight - a.weight);
    holders.forEach(({ index, weight }, at) => {
      for (let later = at + 1; later <= at + MET_PER_TERM; later++) {
        const next = holders[later];
        // If no term gives this much, those that were looked up cannot together make the two alike.
        if (!next || weight * next.weight * TERMS_LOOKED_UP < leastLikeness) break;
        met[Math.min(index, next.index)]?.push(Math.max(index, next.index));
      }
    });
  }
  const pairs = emptyPairs(met.reduce((sum, { length }) => sum + length, 0));
  let count = 0;
  met.forEach((others, one) => {
    let last = -1;
    for (const other of new Int32Array(others).sort()) {
      if (other === last) continue;
      last = other;
      const likeness = (subjects[one] as TermSums).times(subjects[other] as TermSums);
      if (likeness < leastLikeness) continue;
      pairs.ones[count] = one;
      pairs.others[count] = other;
      pairs.likenesses[count++] = likeness;
    }
  });
  return mostAlikeFirst(pairs, count);
}

function emptyPairs(count: number): Pairs {
  return { ones: new Int32Array(count), others: new Int32Array(count), likenesses: new Float64Array(count) };
}

/** Equals keep their order. Sorting bare numbers and looking each up is far quicker than sorting with a comparison. */
function mostAlikeFirst({ ones, others, likenesses }: Pairs, count: number): Pairs {
  const sorted = { ...emptyPairs(count), likenesses: likenesses.slice(0, count).sort().reverse() };
  const equalsSoFar = new Int32Array(count);
  for (let pair = 0; pair < count; pair++) {
    let first = 0;
    for (let end = count; first < end; ) {
      const middle = (first + end) >>> 1;
      if ((sorted.likenesses[middle] as number) > (likenesses[pair] as number)) first = middle + 1;
      else end = middle;
    }
    const place = first + (equalsSoFar[first] as number)++;
    sorted.ones[place] = ones[pair] as number;
    sorted.others[place] = others[pair] as number;
  }
  return sorted;
}
