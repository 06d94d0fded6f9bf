import { statSync } from "node:fs";
import type { History } from "../../history/history.ts";
import { readAllMeta, readMeta, writeMeta } from "../../history/meta.ts";
import { type OpenOptions, withHistory } from "../../history/open.ts";
import type { Store } from "../../home/home.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { exchangesStamp } from "../../mining/deep/folder.ts";
import type { SignalsFromFile } from "../../signals/session-signals.ts";
import { shortId } from "../../text/short-id.ts";
import { UserError } from "../../text/user-error.ts";
import { followRenames } from "./follow-renames.ts";
import { listProjects } from "./list-projects.ts";

const CATCHING_UP = "Analysing the stored history again, after an upgrade or an unfinished scan. This happens once.";

/**
 * Reads the history. After an upgrade or a scan that was killed, it first says so and runs the scan's remaining steps.
 * A relabel in the journal is copied in, which derives nothing. Calls must not nest.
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
  async function catchUp(history: History): Promise<void> {
    if (!(await isDerived(history))) options.onWait?.(CATCHING_UP);
    await bringUpToDate(history, store);
  }
  for (;;) {
    const done = await withHistory(store, "read", ifCurrent, options);
    if (done) return done.result;
    await withHistory(store, "write", catchUp, options);
  }
}

/** `thorough` also mines again after a relabel, which can change a ranking. */
export async function bringUpToDate(
  history: History,
  store: Store,
  { thorough = false, signals = [] as SignalsFromFile[] } = {},
): Promise<void> {
  await followRenames(history, store);
  const meta = await readAllMeta(history);
  const { rows, stamp } = relabelsOf(store);
  if (meta.relabels !== stamp) {
    await history.transaction(async () => {
      await history.sql("DELETE FROM raw.relabels");
      await history.insert("raw.relabels", rows);
      await writeMeta(history, "relabels", stamp);
    });
  }
  const hasNews = thorough && (meta["mined relabels"] !== stamp || meta["deep replies"] !== exchangesStamp(store));
  // The tiers and the models' weights take a while to load, and most commands never need them.
  if (!meta.derived || hasNews) {
    await (await import("./derive.ts")).derive(history, store, signals);
    // A prompt that was known from a list has taken its transcript's id, and its relabel must follow.
    if (await followRenames(history, store)) await bringUpToDate(history, store, { thorough });
  }
  await listProjects(history, store);
}

async function isDerived(history: History): Promise<boolean> {
  return (await readMeta(history, "derived")) !== undefined;
}

function relabelsOf(store: Store) {
  const rows = Array.from(readDecisions(store).relabels, ([prompt, label]) => ({ prompt, ...label }));
  return { rows, stamp: shortId(JSON.stringify(rows)) };
}
