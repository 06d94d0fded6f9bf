import { statSync } from "node:fs";
import type { History } from "../history/history.ts";
import { readMeta, writeMeta } from "../history/meta.ts";
import { type OpenOptions, withHistory } from "../history/open.ts";
import type { Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import { shortId } from "../text/short-id.ts";
import { UserError } from "../text/user-error.ts";
import { exchangesStamp } from "./deep/folder.ts";
import { followRenames } from "./follow-renames.ts";
import { DERIVED_VERSION } from "./versions.ts";

/**
 * Reads the history, brought up to date first if it lags: after an upgrade, a scan that was killed, or a relabel
 * in the journal. Calls must not nest.
 */
export async function readHistory<Result>(
  store: Store,
  work: (history: History) => Promise<Result>,
  options: OpenOptions = {},
): Promise<Result> {
  // `existsSync` would take a store that may not be read for an empty one.
  if (!statSync(store.history, { throwIfNoEntry: false })) {
    throw new UserError("there is no history yet.\nRun `toldyou scan` first, or `toldyou demo` to see an example.");
  }
  const ifCurrent = async (history: History) =>
    (await isDerived(history)) && (await readMeta(history, "relabels")) === relabelsOf(store).stamp
      ? { result: await work(history) }
      : undefined;
  for (;;) {
    const done = await withHistory(store, "read", ifCurrent, options);
    if (done) return done.result;
    await withHistory(store, "write", (history) => bringUpToDate(history, store), options);
  }
}

/** `thorough` also mines again after a relabel, which can change a ranking; `rejudge` does everything again. */
export async function bringUpToDate(
  history: History,
  store: Store,
  { thorough = false, rejudge = false } = {},
): Promise<void> {
  await followRenames(history, store);
  const { rows, stamp } = relabelsOf(store);
  if ((await readMeta(history, "relabels")) !== stamp) {
    await history.transaction(async () => {
      await history.sql("DELETE FROM raw.relabels");
      await history.insert("raw.relabels", rows);
      await writeMeta(history, "relabels", stamp);
    });
  }
  const relabelled = thorough && (await readMeta(history, "mined relabels")) !== stamp;
  const hasNewReplies = thorough && (await readMeta(history, "deep replies")) !== exchangesStamp(store);
  if (!rejudge && !relabelled && !hasNewReplies && (await isDerived(history))) return;
  // The tiers and the detector's weights take a while to load, and most commands never need them.
  const { derive } = await import("./derive.ts");
  const { readDeepReading } = await import("./deep/notes.ts");
  await derive(history, readDeepReading(store), { rejudge });
}

async function isDerived(history: History): Promise<boolean> {
  return (await readMeta(history, "derived")) === DERIVED_VERSION;
}

function relabelsOf(store: Store) {
  const rows = Array.from(readDecisions(store).relabels, ([prompt, label]) => ({ prompt, ...label }));
  return { rows, stamp: shortId(JSON.stringify(rows)) };
}
