import { groupBy } from "../../src/text/group-by.ts";

export interface Fold<Item> {
  seen: Item[];
  unseen: Item[];
}

/**
 * At most `count` folds of about equal size. An owner is never split, since one person writes alike in every project.
 * An item with no owner is model-written, and is always among the seen.
 */
export function foldsByOwner<Item extends { owner: string | undefined }>(items: Item[], count = 5): Fold<Item>[] {
  const byOwner = groupBy(items, ({ owner }) => owner);
  const written = byOwner.get(undefined) ?? [];
  byOwner.delete(undefined);
  const owners = [...byOwner.values()].sort((a, b) => b.length - a.length);
  const groups = owners.slice(0, count).map((owned) => [owned]);
  const size = (group: Item[][]) => group.reduce((sum, owned) => sum + owned.length, 0);
  for (const owned of owners.slice(count)) groups.sort((a, b) => size(a) - size(b))[0]?.push(owned);
  return groups.map((unseen) => ({
    unseen: unseen.flat(),
    seen: [...groups.filter((group) => group !== unseen).flat(2), ...written] as Item[],
  }));
}
