// DELETE and UPDATE leave the old text in DuckDB's file. Only a copy of the live rows is free of it.
import { existsSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "../home/home.ts";
import type { Connected } from "./connect.ts";
import { copyDatabase } from "./copy-database.ts";
import type { History } from "./history.ts";
import { readMeta, writeMeta } from "./meta.ts";

const RENAME_TRIES = 10;
const RETRY_MS = 100;

/** Has the file replaced by a clean copy when the history is closed. If that fails, the next writer does it. */
export function rewriteHistory(history: History): Promise<void> {
  return writeMeta(history, "rewrite", "due");
}

export async function isRewriteDue(history: History): Promise<boolean> {
  return (await readMeta(history, "rewrite")) !== undefined;
}

export async function rewriteAndClose({ history, close }: Connected, store: Store): Promise<void> {
  const copy = join(store.state, `clean-${process.pid}.duckdb`);
  try {
    await history.sql("CHECKPOINT");
    await copyDatabase(history, copy, async (name) => {
      await history.sql(`DELETE FROM ${name}.raw.meta WHERE name = 'rewrite'`);
    });
    try {
      // While the lock is held, nobody can write what the copy lacks.
      renameSync(copy, store.history);
    } catch {
      // Windows replaces no file that is open.
      close();
      await replaceIfUnchanged(store.history, copy);
    }
  } finally {
    close();
    for (const path of [copy, `${copy}.wal`]) rmSync(path, { force: true });
  }
}

async function replaceIfUnchanged(path: string, copy: string): Promise<void> {
  const closedAt = statSync(path).mtimeMs;
  for (let tries = 1; ; tries++) {
    if (existsSync(`${path}.wal`) || statSync(path).mtimeMs !== closedAt) throw new Error("it was written meanwhile");
    try {
      return renameSync(copy, path);
    } catch (error) {
      if (tries === RENAME_TRIES) throw error;
      await sleep(RETRY_MS);
    }
  }
}
