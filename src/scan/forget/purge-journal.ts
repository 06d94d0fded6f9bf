import type { Entry } from "../../lessons/journal.ts";
import type { Basis } from "../../lessons/lesson.ts";
import type { ForgetRules } from "./rules.ts";
import type { Selection } from "./selection.ts";

/** The journal without what it holds of the selection. */
export function purgeJournal(entries: Entry[], { moments, lessons }: Selection, rules: ForgetRules): Entry[] {
  const goneLessons = new Set(lessons.map(({ id }) => id));
  const isScopedThere = (entry: Entry) => "rule" in entry && rules.hasProject(entry.rule.scope ?? undefined);
  const remains = (basis: Basis) => ({ ...basis, moments: basis.moments.filter((id) => !moments.has(id)) });
  const isSpent = (basis: Basis) => basis.moments.length > 0 && remains(basis).moments.length === 0;

  return entries.flatMap((entry): Entry | Entry[] => {
    if ("lesson" in entry && goneLessons.has(entry.lesson)) return [];
    if (entry.action === "relabel" && moments.has(entry.prompt)) return [];
    // An earlier version of a lesson that now applies elsewhere, or one whose acceptance was undone.
    const cleaned =
      "rule" in entry && isScopedThere(entry) ? { ...entry, rule: { ...entry.rule, scope: "forgotten" } } : entry;
    if (!("basis" in cleaned) || !cleaned.basis) return cleaned;
    if (!isSpent(cleaned.basis)) return { ...cleaned, basis: remains(cleaned.basis) };
    return cleaned.action === "accept" ? { ...cleaned, basis: undefined } : [];
  });
}
