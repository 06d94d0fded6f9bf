import { isCommon } from "../../policy/common-words.ts";
import { type Clause, isRoutine, readClauses } from "./clauses.ts";
import { asks } from "./language/mood.ts";
import { isNegated, opposite } from "./language/terms.ts";

const MIN_SHARE_OF_RULE = 0.6;
const MIN_SHARE_OF_CLAUSE = 0.3;
const COMMON_TERM_WEIGHT = 0.4;

/** Indexes prompts once. The result gives the ids of those that ask for what a rule's wording asks for, in order. */
export function restatementFinder(prompts: { id: string; text: string }[]): (wording: string) => string[] {
  const byTerm = new Map<string, Clause<{ id: string; order: number }>[]>();
  for (const clause of readClauses(prompts.map(({ id, text }, order) => ({ id, text, order }))).flat()) {
    if (!asks(clause.mood)) continue;
    for (const term of clause.terms) byTerm.get(term)?.push(clause) ?? byTerm.set(term, [clause]);
  }
  return (wording) => {
    const rules = readClauses([{ text: wording }])
      .flat()
      .filter(canBeRestated);
    const found = rules.flatMap(({ terms }) => {
      // A clause that holds most of the rule holds one of its rarer half.
      const rarest = terms.map((term) => byTerm.get(term) ?? []).sort((a, b) => a.length - b.length);
      return rarest
        .slice(0, Math.ceil((terms.length + 1) / 2))
        .flat()
        .filter((clause) => restates(clause.terms, terms));
    });
    return [...new Set(found.map(({ prompt }) => prompt))].sort((a, b) => a.order - b.order).map(({ id }) => id);
  };
}

function canBeRestated(rule: Clause): boolean {
  return rule.terms.length > 1 || (rule.terms.length === 1 && !isRoutine(rule));
}

const weightOf = (terms: string[]) =>
  terms.reduce((sum, term) => sum + (isCommon(isNegated(term) ? opposite(term) : term) ? COMMON_TERM_WEIGHT : 1), 0);

function restates(said: string[], rule: string[]): boolean {
  if (said.some((term) => rule.includes(opposite(term)) && !rule.includes(term))) return false;
  const shared = weightOf(said.filter((term) => rule.includes(term)));
  return shared >= MIN_SHARE_OF_RULE * weightOf(rule) && shared >= MIN_SHARE_OF_CLAUSE * weightOf(said);
}
