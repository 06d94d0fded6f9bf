import { diffWordsWithSpace } from "diff";
import { hanging, type Row } from "../lines/rows.ts";
import { dim, type Span, span } from "../lines/span.ts";

const MAX_CHANGED_WORDS = 100;
const CONTEXT_CHARS = 20;

/** A failed command above the one that worked, with the words that differ picked out. */
export function commandDiff(failed: string, fixed: string, width: number, maxLines?: number): Row[] {
  if (failed === fixed) {
    const worked = hanging(span("+", "good"), 2, [span("the same command, when it was run again", "good")], width);
    return [...hanging(span("-", "bad"), 2, [span(failed)], width, maxLines), ...worked];
  }
  const changes = diffWordsWithSpace(failed, fixed, { maxEditLength: MAX_CHANGED_WORDS }) ?? [
    { value: failed, removed: true, added: false },
    { value: fixed, removed: false, added: true },
  ];
  const side = (own: "removed" | "added", mark: Span) => {
    const spans = changes.flatMap((change) => {
      if (change[own]) return span(change.value, mark.tone);
      if (change.added || change.removed) return [];
      return maxLines ? abridged(change.value) : span(change.value);
    });
    return hanging(mark, 2, spans, width, maxLines);
  };
  return [...side("removed", span("-", "bad")), ...side("added", span("+", "good"))];
}

/** Where lines are few, a long stretch that both share would push the difference out of sight. */
function abridged(shared: string): Span[] {
  if (shared.length <= 3 * CONTEXT_CHARS) return [span(shared)];
  return [span(shared.slice(0, CONTEXT_CHARS)), dim("…"), span(shared.slice(-CONTEXT_CHARS))];
}
