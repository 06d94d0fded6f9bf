import { practicesIn } from "../language/practices.ts";
import { type SaidClause, spansFamilies } from "../said.ts";
import type { Usage } from "./usage.ts";

const MAX_TERMS_APART = 2;
// One shared term says nothing about a longer clause.
const MAX_TERMS_FOR_ONE = 6;

/** The clauses that share a term, two terms close together, or a practice. One clause is in many groups. */
export interface Group {
  /** The shared terms. A practice has none. */
  terms: string[];
  /** One to a prompt, oldest first. */
  clauses: SaidClause[];
}

/** Every group that spans two families. It is read off an index, so no two clauses are ever compared. */
export function findGroups(requests: SaidClause[], usage: Usage): Group[] {
  const byPractice = new Map<string, SaidClause[]>();
  const byTerms = new Map<string, Map<string, SaidClause[]>>();
  for (const clause of requests) {
    for (const name of practicesIn(clause.terms)) post(byPractice, name, clause);
    const terms = clause.terms.filter((term) => usage.of(term).asking > 1);
    terms.forEach((term, at) => {
      // A term paired with itself stands for the term alone.
      for (const other of terms.slice(
        clause.terms.length > MAX_TERMS_FOR_ONE ? at + 1 : at,
        at + MAX_TERMS_APART + 1,
      )) {
        const inOrder = term < other;
        const first = inOrder ? term : other;
        const bySecond = byTerms.get(first) ?? new Map<string, SaidClause[]>();
        byTerms.set(first, bySecond);
        post(bySecond, inOrder ? other : term, clause);
      }
    });
  }
  const groups: Group[] = [...byPractice.values()].filter(spansFamilies).map((clauses) => ({ terms: [], clauses }));
  for (const [first, bySecond] of byTerms) {
    bySecond.forEach((clauses, second) => {
      if (spansFamilies(clauses)) groups.push({ terms: first === second ? [first] : [first, second], clauses });
    });
  }
  return groups;
}

function post(index: Map<string, SaidClause[]>, key: string, clause: SaidClause): void {
  const known = index.get(key);
  if (!known) index.set(key, [clause]);
  else if (known.at(-1)?.prompt !== clause.prompt) known.push(clause);
}
