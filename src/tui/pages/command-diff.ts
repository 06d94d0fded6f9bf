import { diffWordsWithSpace } from "diff";
import { hanging, type Row } from "../lines/rows.ts";
import { dim, type Span, span } from "../lines/span.ts";

const MAX_COMPARED_CHARS = 1_000;
const MAX_CHANGED_WORDS = 100;
const SHARED_START_CHARS = 30;

/** A failed command above the one that worked, with the words that differ picked out. */
export function commandDiff(failed: string, fixed: string, width: number, maxLines?: number): Row[] {
  const [before, after] = [failed.slice(0, MAX_COMPARED_CHARS), fixed.slice(0, MAX_COMPARED_CHARS)];
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_CHANGED_WORDS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const side = (own: "removed" | "added", mark: Span) => {
    const spans = changes.flatMap((change, index) => {
      if (change[own]) return span(change.value, mark.tone);
      if (change.added || change.removed) return [];
      // Where lines are few, a long shared start would push the difference out of sight.
      const isLongStart = maxLines && index === 0 && changes.length > 1 && change.value.length > SHARED_START_CHARS;
      return isLongStart ? [dim("…"), span(change.value.slice(-SHARED_START_CHARS))] : span(change.value);
    });
    return hanging(mark, 2, spans, width, maxLines);
  };
  return [...side("removed", span("-", "bad")), ...side("added", span("+", "good"))];
}
