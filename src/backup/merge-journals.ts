import { sortBy } from "es-toolkit";
import type { Entry } from "../lessons/journal.ts";
import { groupBy } from "../text/group-by.ts";

type Ordered = Entry & { order: number };

/**
 * Gives each entry its place among those of any other journal. Time alone would not do: a clock can be behind another
 * machine's, and an edit or an undo must stay after the entry that it is about.
 */
export function withOrder(entries: Entry[]): Ordered[] {
  let last = 0;
  return entries.map((entry) => {
    const order = entry.order ?? Math.max(Date.parse(entry.at), last + 1);
    last = Math.max(last, order);
    return { ...entry, order };
  });
}

/** Every entry of both, once. The result is the same whichever comes first, and however journals are paired. */
export function mergeJournals(one: Entry[], other: Entry[]): Entry[] {
  const versions = groupBy([...withOrder(one), ...withOrder(other)], ({ id }) => id);
  const entries = Array.from(versions.values(), (same): Ordered => {
    // Two versions of an entry differ by what was forgotten or redacted, so the shorter one is kept.
    const texts = same.map((entry) => ({ entry, text: JSON.stringify({ ...entry, order: 0 }) }));
    const [kept] = sortBy(texts, [({ text }) => text.length, "text"]) as [(typeof texts)[0]];
    const { v, id, at, ...decision } = kept.entry;
    const order = same.reduce((least, entry) => Math.min(least, entry.order), decision.order);
    return Object.assign({ v, id, at, order }, decision, { order });
  });
  return sortBy(entries, ["order", "id"]);
}
