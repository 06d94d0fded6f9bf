import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { memoize } from "es-toolkit";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { commitTimes, dateRule, type Timed } from "../effect/date-rule.ts";
import type { DatedBy } from "../effect/effect.ts";
import type { History } from "../history/history.ts";
import { type Host, PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import { groupBy } from "../text/group-by.ts";
import { parseObject } from "../text/parse-object.ts";

const remembered = z.object({ version: z.literal(1), since: z.record(z.string(), z.number()) });

const fileOf = (store: Store) => join(store.state, "rule-dates.json");

/** Milliseconds since 1970, by the rule's id. */
export function readRuleDates(store: Store): Record<string, number> {
  return remembered.safeParse(parseObject(readText(fileOf(store)) ?? "")).data?.since ?? {};
}

/** Of two dates for one rule, the earlier is kept. The file of a newer toldyou is left as it is. */
export function addRuleDates(store: Store, dates: Record<string, number>): void {
  const known = readRuleDates(store);
  const earlier = Object.entries(dates).filter(([id, since]) => !(Number(known[id]) <= since));
  const isNewer = Number(parseObject<{ version?: number }>(readText(fileOf(store)) ?? "")?.version) > 1;
  if (earlier.length === 0 || isNewer) return;
  mkdirSync(store.state, { recursive: true, mode: PRIVATE_FOLDER });
  const since = { ...known, ...Object.fromEntries(earlier) };
  writeFileAtomic.sync(fileOf(store), JSON.stringify({ version: 1, since }), { mode: PRIVATE_FILE });
}

/**
 * Dates rules. Outside git, all that is known is when a file last changed, so each rule's date is remembered by its id:
 * otherwise saving the file would start the count of every rule again.
 */
export async function ruleDater(history: History, store: Store, host: Host) {
  const rows = await history.query<Timed & { path: string; cwd: string | null }>("effect/rule-file-edits");
  const editsOf = groupBy(rows, ({ cwd, path }) => resolve(cwd ?? "", path));
  const committed = memoize((file: string) => commitTimes(file, host.env));
  const known = readRuleDates(store);
  return {
    date(rule: WrittenRule, restatements: Timed[]): { since: number; datedBy: DatedBy } {
      const dated = dateRule(rule, committed(rule.file), editsOf.get(resolve(rule.file)) ?? [], restatements);
      if (dated.datedBy === "git") return dated;
      const earlier = known[rule.id] ?? Number.POSITIVE_INFINITY;
      if (earlier < dated.since) return { since: earlier, datedBy: "file time" };
      known[rule.id] = dated.since;
      return dated;
    },
    save: () => addRuleDates(store, known),
  };
}
