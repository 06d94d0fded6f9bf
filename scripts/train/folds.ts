import { groupBy } from "../../src/text/group-by.ts";
import type { Session } from "./corpus.ts";

export interface Fold {
  seen: Session[];
  unseen: Session[];
}

/** At most `count` folds of about equal size. An owner is never split, since one person writes alike in every project. */
export function foldsByOwner(sessions: Session[], count = Number.POSITIVE_INFINITY): Fold[] {
  const size = (group: Session[]) => group.reduce((sum, { prompts }) => sum + prompts.length, 0);
  const owners = [...groupBy(sessions, ({ owner }) => owner).values()].sort((a, b) => size(b) - size(a));
  const groups = owners.slice(0, count);
  for (const owned of owners.slice(count)) groups.sort((a, b) => size(a) - size(b))[0]?.push(...owned);
  return groups.map((unseen) => ({ unseen, seen: groups.filter((group) => group !== unseen).flat() }));
}
