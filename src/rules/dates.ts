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

/**
 * Dates rules. Outside git, all that is known is when a file last changed, so each rule's date is remembered by its id:
 * otherwise saving the file would start the count of every rule again.
 */
export async function ruleDater(history: History, store: Store, host: Host) {
  const rows = await history.query<Timed & { path: string; cwd: string | null }>("effect/rule-file-edits");
  const editsOf = groupBy(rows, ({ cwd, path }) => resolve(cwd ?? "", path));
  const committed = memoize((file: string) => commitTimes(file, host.env));
  const file = join(store.state, "rule-dates.json");
  const known = remembered.safeParse(parseObject(readText(file) ?? "")).data?.since ?? {};
  let changed = false;
  return {
    date(rule: WrittenRule, restatements: Timed[]): { since: number; datedBy: DatedBy } {
      const dated = dateRule(rule, committed(rule.file), editsOf.get(resolve(rule.file)) ?? [], restatements);
      if (dated.datedBy === "git") return dated;
      const earlier = known[rule.id] ?? Number.POSITIVE_INFINITY;
      if (earlier < dated.since) return { since: earlier, datedBy: "file time" };
      changed ||= dated.since < earlier;
      known[rule.id] = dated.since;
      return dated;
    },
    save(): void {
      if (!changed) return;
      mkdirSync(store.state, { recursive: true, mode: PRIVATE_FOLDER });
      writeFileAtomic.sync(file, JSON.stringify({ version: 1, since: known }), { mode: PRIVATE_FILE });
    },
  };
}
