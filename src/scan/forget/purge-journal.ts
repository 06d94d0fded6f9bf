import type { Entry } from "../../lessons/journal.ts";
import type { Basis } from "../../lessons/lesson.ts";
import { type Scope, scopesNamed } from "../../lessons/scope.ts";
import type { ForgetRules } from "./rules.ts";
import type { Selection } from "./selection.ts";

/** The journal without what it holds of the selection. */
export function purgeJournal(entries: Entry[], { moments, lessons }: Selection, rules: ForgetRules): Entry[] {
  const goneLessons = new Set(lessons.map(({ id }) => id));
  const elsewhere = (scopes: Scope[]) => {
    const left = scopes.filter(({ name, keys }) => ![name, ...keys].some(rules.hasProject));
    // An empty list would mean every project.
    return left.length === 0 && scopes.length > 0 ? scopesNamed("forgotten") : left;
  };
  const remains = (basis: Basis) => ({ ...basis, moments: basis.moments.filter((id) => !moments.has(id)) });
  const isSpent = (basis: Basis) => basis.moments.length > 0 && remains(basis).moments.length === 0;

  return entries.flatMap((entry): Entry | Entry[] => {
    if ("lesson" in entry && goneLessons.has(entry.lesson)) return [];
    if (entry.action === "relabel" && moments.has(entry.prompt)) return [];
    const cleaned =
      "rule" in entry ? { ...entry, rule: { ...entry.rule, scopes: elsewhere(entry.rule.scopes) } } : entry;
    if (!("basis" in cleaned) || !cleaned.basis) return cleaned;
    if (!isSpent(cleaned.basis)) return { ...cleaned, basis: remains(cleaned.basis) };
    return cleaned.action === "accept" ? { ...cleaned, basis: undefined } : [];
  });
}
