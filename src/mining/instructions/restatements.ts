import { isCommon } from "../../policy/common-words.ts";
import { type Clause, indexByTerm, isRoutine, readClauses } from "./clauses.ts";
import { asks } from "./language/mood.ts";
import { isLight, isNegated, opposite, unsigned } from "./language/terms.ts";

const MIN_SHARE_OF_RULE = 0.6;
const MIN_SHARE_OF_CLAUSE = 0.3;
const TERM_WEIGHTS = { light: 0.1, common: 0.4, other: 1 };
// Whoever restates a rule leaves out when and why it holds.
const QUALIFIER = /(?<=\S)[ ,]+\(?(?:unless|whenever|when|because|so that|without being reminded)\b[^.;\n]*/gi;

/** Indexes prompts once. The result gives the ids of those that ask for what a rule's wording asks for, in order. */
export function restatementFinder(prompts: { id: string; text: string }[]): (wording: string) => string[] {
  const clauses = readClauses(prompts.map(({ id, text }, order) => ({ id, text, order }))).flat();
  const holding = indexByTerm(clauses.filter(({ mood }) => asks(mood)));
  return (wording) => {
    const rules = readClauses([{ text: wording.replace(QUALIFIER, "") }])
      .flat()
      .filter(canBeRestated);
    const found = rules.flatMap((rule) =>
      waysToSay(rule).flatMap((terms) => {
        // A clause that holds most of the rule holds one of its rarer half.
        const rarest = terms
          .filter((term) => !isLight(term))
          .map(holding)
          .sort((a, b) => a.length - b.length);
        const near = rarest.slice(0, Math.floor(rarest.length / 2) + 1).flat();
        return near.filter((clause) => restates(clause.terms, terms) && !contradicts(clause.terms, rule.terms));
      }),
    );
    return [...new Set(found.map(({ prompt }) => prompt))].sort((a, b) => a.order - b.order).map(({ id }) => id);
  };
}

function canBeRestated(rule: Clause): boolean {
  return rule.terms.length > 1 || (rule.terms.length === 1 && !isRoutine(rule));
}

/** Either half of "use pnpm, not npm" says the same. */
function waysToSay({ terms, plain }: Clause): string[][] {
  const [refused, chosen] = [terms.filter(isNegated), terms.filter((term) => !isNegated(term))];
  const isChoice = refused.length > 0 && chosen.length > 0 && /\b(?:use|prefer)\b/.test(plain);
  return isChoice
    ? [terms, ...[refused, chosen].filter((half) => !half.every((term) => isCommon(unsigned(term))))]
    : [terms];
}

function weightOf(terms: string[]): number {
  const kindOf = (term: string) => (isLight(term) ? "light" : isCommon(unsigned(term)) ? "common" : "other");
  return terms.reduce((sum, term) => sum + TERM_WEIGHTS[kindOf(term)], 0);
}

function restates(said: string[], rule: string[]): boolean {
  const shared = weightOf(said.filter((term) => rule.includes(term)));
  return shared >= MIN_SHARE_OF_RULE * weightOf(rule) && shared >= MIN_SHARE_OF_CLAUSE * weightOf(said);
}

const contradicts = (said: string[], rule: string[]) =>
  said.some((term) => !isLight(term) && rule.includes(opposite(term)) && !rule.includes(term));
