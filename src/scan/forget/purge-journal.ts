import type { Entry } from "../../lessons/journal.ts";
import type { Basis } from "../../lessons/lesson.ts";
import { type Scope, scopesNamed } from "../../lessons/scope.ts";

/** The journal without the lessons of these ids, and without the forgotten project in any version of the others. */
export function withoutLessons(entries: Entry[], ids: string[], isForgotten: (scope: Scope) => boolean): Entry[] {
  const gone = new Set(ids);
  const elsewhere = (scopes: Scope[]) => {
    const left = scopes.filter((scope) => !isForgotten(scope));
    // An empty list would mean every project.
    return left.length === 0 && scopes.length > 0 ? scopesNamed("forgotten") : left;
  };
  return entries
    .filter((entry) => !("lesson" in entry && gone.has(entry.lesson)))
    .filter((entry) => !(entry.action === "evidence" && gone.has(entry.of)))
    .filter((entry) => !(entry.action === "test" && entry.scopes?.some(isForgotten)))
    .filter((entry) => !(entry.action === "trust" && entry.rule?.scopes.some(isForgotten)))
    .map((entry) =>
      "rule" in entry && entry.rule
        ? { ...entry, rule: { ...entry.rule, scopes: elsewhere(entry.rule.scopes) } }
        : entry,
    );
}

/** The journal without what it holds of these moments. */
export function withoutMoments(entries: Entry[], moments: Set<string>): Entry[] {
  const remains = (basis: Basis) => ({ ...basis, moments: basis.moments.filter((id) => !moments.has(id)) });
  const isSpent = (basis: Basis) => basis.moments.length > 0 && remains(basis).moments.length === 0;
  return entries.flatMap((entry): Entry | Entry[] => {
    if (entry.action === "relabel" && moments.has(entry.prompt)) return [];
    if (entry.action === "evidence") {
      return moments.has(entry.moment) ? [] : { ...entry, beside: entry.beside?.filter((id) => !moments.has(id)) };
    }
    if (!("basis" in entry) || !entry.basis) return entry;
    if (!isSpent(entry.basis)) return { ...entry, basis: remains(entry.basis) };
    return entry.action === "accept" ? { ...entry, basis: undefined } : [];
  });
}
