import type { Clause } from "../clauses.ts";
import { asks } from "../language/mood.ts";

interface Use {
  /** How many clauses hold the term. */
  all: number;
  /** How many of those ask for something. A project's own nouns come up in questions and reports too. */
  asking: number;
  /** Inverse document frequency. */
  rarity: number;
}

/** How one history uses its terms. */
export interface Usage {
  of(term: string): Use;
}

/** A term's weight in a clause or a cluster, scaled so that the squares add up to 1. */
export type Vector = Map<string, number>;

export function usageOf(clauses: Pick<Clause, "terms" | "mood">[]): Usage {
  const uses = new Map<string, Use>();
  for (const { terms, mood } of clauses) {
    for (const term of terms) {
      const use = uses.get(term) ?? { all: 0, asking: 0, rarity: 0 };
      if (use.all++ === 0) uses.set(term, use);
      if (asks(mood)) use.asking++;
    }
  }
  for (const use of uses.values()) use.rarity = Math.log(1 + clauses.length / use.all);
  const unseen = { all: 0, asking: 0, rarity: 1 };
  return { of: (term) => uses.get(term) ?? unseen };
}

export function lengthOf(terms: string[], usage: Usage): number {
  return Math.sqrt(terms.reduce((sum, term) => sum + usage.of(term).rarity ** 2, 0));
}

const MIN_CORE_SHARE = 0.25;

/** The terms that several of the clauses share. */
export function coreOf(clauses: { terms: string[] }[], usage: Usage): Vector {
  const counts = new Map<string, number>();
  for (const { terms } of clauses) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  const shared = [...counts].filter(([, count]) => count >= Math.max(2, MIN_CORE_SHARE * clauses.length));
  const weights = shared.map(([term, count]) => ({ term, weight: count * usage.of(term).rarity }));
  const length = Math.hypot(...weights.map(({ weight }) => weight));
  return new Map(weights.map(({ term, weight }) => [term, weight / length]));
}

/** The cosine of a clause and a core, from 0 to 1. */
export function closeness(terms: string[], core: Vector, usage: Usage): number {
  const product = terms.reduce((sum, term) => sum + (core.get(term) ?? 0) * usage.of(term).rarity, 0);
  return product && product / lengthOf(terms, usage);
}
