import { writeFileSync } from "node:fs";
import { millisecondsInDay } from "date-fns/constants";
import type { History } from "../history/history.ts";
import { writeMeta } from "../history/meta.ts";
import { migrate } from "../history/migrate.ts";
import { redactStored } from "../history/redact-stored.ts";
import { clearDerived } from "../history/tables.ts";
import { PRIVATE_FILE, type Store } from "../home/home.ts";
import { addDeliveries, type Delivery } from "../lessons/deliveries.ts";
import { type Entry, rewriteJournal } from "../lessons/journal.ts";
import { writeExchange } from "../mining/deep/exchanges.ts";
import { addRuleDates } from "../rules/dates.ts";
import { bringUpToDate } from "../scan/derive/current.ts";
import { readRules } from "../scan/forget/rules.ts";
import { groupBy } from "../text/group-by.ts";
import { REDACTION_VERSION } from "../text/redaction-version.ts";
import { messageOf } from "../text/user-error.ts";
import { type BackupRecord, TABLE_ROWS } from "./format.ts";
import { withOrder } from "./merge-journals.ts";
import { damaged, readBackup } from "./read-backup.ts";

/** An open store: the person's own, or a backup that was unpacked. */
export interface Side {
  store: Store;
  history: History;
}

/**
 * Makes a whole store of a backup, in an empty folder and database. It is analysed there too, so that whatever is wrong
 * with it shows before the person's own store is touched.
 */
export async function unpack(file: string, { store, history }: Side, now: Date): Promise<void> {
  await migrate(history, store.history, 0);
  const entries: Entry[] = [];
  const deliveries: Delivery[] = [];
  const { redaction } = await readBackup(file, async (records) => {
    for (const [kind, value] of records) {
      if (kind === "decision") entries.push(value);
      else if (kind === "delivery") deliveries.push(value);
      else if (kind === "deep") writeExchange(store, value);
      else if (kind === "rule_dates") addRuleDates(store, value);
      else if (kind === "config") writeFileSync(store.config, value, { mode: PRIVATE_FILE });
    }
    for (const [kind, ofKind] of groupBy(records, ([kind]) => kind)) {
      if (!(kind in TABLE_ROWS)) continue;
      await history.insert(`raw.${kind}`, ofKind.map(storedRow)).catch((error: unknown) => {
        throw damaged(file, `a row of ${kind} cannot be stored (${messageOf(error).split(":")[0]})`);
      });
    }
  });
  rewriteJournal(store, () => withOrder(entries));
  addDeliveries(store, deliveries);

  const [fault] = await history.query<{ cause: string }>("backup/faults");
  if (fault) throw damaged(file, fault.cause);
  // That could never be taken back, and would keep every scan empty until then.
  if (!((await readRules(history, store)).beforeMs <= now.getTime() + millisecondsInDay)) {
    throw damaged(file, "it forgets everything before a day that has not come");
  }
  if (redaction < REDACTION_VERSION) await redactStored(history, store);
  await writeMeta(history, "redaction", String(REDACTION_VERSION));
  await clearDerived(history);
  await bringUpToDate(history, store).catch((error: unknown) => {
    throw damaged(file, `its history cannot be analysed (${messageOf(error).split("\n")[0]})`);
  });
}

/** Its files are on another machine, or may have changed since: here they count as gone until a scan finds them. */
function storedRow([kind, row]: BackupRecord): object {
  if (kind === "sources") return { ...row, gone: true };
  return kind === "moments" ? { ...row, time: new Date(row.time), standing: 0 } : Object(row);
}
