import { renameSync } from "node:fs";
import { shortId } from "../text/short-id.ts";
import { messageOf, UserError } from "../text/user-error.ts";
import { recogniseClones } from "./checkouts.ts";
import { copyDatabase } from "./copy-database.ts";
import { type History, queryText } from "./history.ts";
import { readMeta, writeMeta } from "./meta.ts";
import { resetOutdatedTables, TABLES } from "./tables.ts";

/** Step n takes a history from version n - 1 to n. A released step never changes. */
export const MIGRATIONS: ((history: History) => Promise<unknown>)[] = [
  (history) => history.sql(queryText("schema/1")),
  async (history) => {
    await history.sql(queryText("schema/2"));
    if ((await history.sql("FROM raw.moments LIMIT 1")).length === 0) return;
    const { correctReadings } = await import("./correct-v1-readings.ts");
    await recogniseClones(history);
    const renamed = Array.from(await correctReadings(history), ([old, id]) => ({ old, id }));
    await history.insert("raw.renamed_moments", renamed);
  },
];

const viewsStamp = () => shortId(queryText("schema/views"), JSON.stringify(TABLES));

export async function schemaVersion(history: History, path: string, known = MIGRATIONS.length): Promise<number> {
  const stored = await readMeta(history, "version").catch((error: unknown) => {
    if (!/^(?:Catalog|Binder) Error/.test(messageOf(error))) throw error;
  });
  const version = Number(stored);
  if (!(version >= 1)) throw new UserError(`${path} is not a toldyou history.\nMove it away, or set TOLDYOU_HOME.`);
  if (version > known) throw new UserError(`${path} was written by a newer toldyou.\nUpgrade toldyou to open it.`);
  return version;
}

export async function isMigrated(history: History, path: string): Promise<boolean> {
  return (
    (await schemaVersion(history, path)) === MIGRATIONS.length && (await readMeta(history, "views")) === viewsStamp()
  );
}

/** Brings a history from version `from` (0 for an empty file) to the current one, after a backup. All or nothing. */
export async function migrate(history: History, path: string, from: number, steps = MIGRATIONS): Promise<void> {
  if (from > 0 && from < steps.length) {
    const backup = `${path}.v${from}.backup`;
    await copyDatabase(history, `${backup}.part`);
    renameSync(`${backup}.part`, backup);
  }
  await history.transaction(async () => {
    for (const step of steps.slice(from)) await step(history);
    await resetOutdatedTables(history);
    await history.sql(queryText("schema/views"));
    await writeMeta(history, "version", String(steps.length));
    await writeMeta(history, "views", viewsStamp());
  });
}
