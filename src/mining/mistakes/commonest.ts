import { groupBy } from "../../text/group-by.ts";

/** The items grouped by a key, the largest group first. Ties keep their order. */
export function commonest<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  return [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);
}

/** The distinct texts, the most frequent first. */
export function byFrequency(texts: string[]): string[] {
  return commonest(texts, (text) => text).flatMap(([first]) => first || []);
}
