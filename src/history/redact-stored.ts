import { readdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { Store } from "../home/home.ts";
import { REDACTION_VERSION } from "../text/redaction-version.ts";
import { messageOf } from "../text/user-error.ts";
import { connect } from "./connect.ts";
import { copyDatabase } from "./copy-database.ts";
import type { History } from "./history.ts";
import { writeMeta } from "./meta.ts";
import { redactFiles } from "./redact-files.ts";
import { redactRows } from "./redact-rows.ts";
import { rewriteHistory } from "./rewrite.ts";
import { clearDerived, DERIVED_TABLES } from "./tables.ts";

// They may hold a piece of a secret that no rule would know, so they are emptied and worked out again.
const DERIVED = DERIVED_TABLES.map(({ name }) => name);

/**
 * Redacts all that is in the store by today's rules. The rows commit last, so a run
 * that is cut short is done again and still knows which secrets to look for in the files.
 */
export async function redactStored(history: History, store: Store, warn?: (reason: string) => void) {
  for (const backup of backupsOf(store)) {
    await redactBackup(backup).catch((error: unknown) =>
      warn?.(`${backup} could not be redacted (${messageOf(error)}).\nIt may hold secrets: delete it.`),
    );
  }
  await history.transaction(async () => {
    const isEmpty = (await history.sql("FROM raw.sources LIMIT 1")).length === 0;
    if (!isEmpty) {
      await clearDerived(history);
      await rewriteHistory(history);
    }
    redactFiles(store, isEmpty ? new Set() : await redactRows(history));
    await writeMeta(history, "redaction", String(REDACTION_VERSION));
  });
}

function backupsOf({ folder, history }: Store): string[] {
  const isBackup = (name: string) => name.startsWith(`${basename(history)}.v`) && name.endsWith(".backup");
  return readdirSync(folder)
    .filter(isBackup)
    .map((name) => join(folder, name));
}

/** The backup keeps its version, so that the release that wrote it still opens it. */
async function redactBackup(path: string): Promise<void> {
  const { history, close } = await connect(path, "write");
  try {
    await history.transaction(async () => {
      const tables = await history.sql<{ name: string }>("SELECT table_name AS name FROM duckdb_tables()");
      for (const { name } of tables) if (DERIVED.includes(name)) await history.sql(`DELETE FROM raw.${name}`);
      await history.sql("DELETE FROM raw.meta WHERE name IN ('derived', 'relabels')");
      await redactRows(history);
    });
    await history.sql("CHECKPOINT");
    await copyDatabase(history, `${path}.part`);
  } finally {
    close();
  }
  renameSync(`${path}.part`, path);
}
