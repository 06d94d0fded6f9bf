import type { Clause } from "./clauses.ts";

const MIN_TEMPLATE_SENTENCES = 4;
const MIN_TEMPLATE_TERMS = 20;
const MIN_FIXED_SHARE = 0.7;

/**
 * Tells a long prompt that is sent again and again with a few words changed. A reminder that is appended to
 * different requests is no template: most of each prompt is new.
 */
export function templateFinder(prompts: Clause[][]): (clauses: Clause[]) => boolean {
  const isLong = (clauses: Clause[]) =>
    new Set(clauses.map(({ sentence }) => sentence)).size >= MIN_TEMPLATE_SENTENCES &&
    termsIn(clauses) >= MIN_TEMPLATE_TERMS;
  const promptsWith = new Map<string, number>();
  for (const clauses of prompts.filter(isLong)) {
    for (const key of new Set(clauses.map(keyOf))) promptsWith.set(key, (promptsWith.get(key) ?? 0) + 1);
  }
  return (clauses) =>
    isLong(clauses) &&
    termsIn(clauses.filter((clause) => (promptsWith.get(keyOf(clause)) ?? 0) > 1)) >=
      MIN_FIXED_SHARE * termsIn(clauses);
}

const keyOf = ({ terms }: Clause) => terms.join(" ");
const termsIn = (clauses: Clause[]) => clauses.reduce((sum, { terms }) => sum + terms.length, 0);
