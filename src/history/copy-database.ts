import { chmodSync, rmSync } from "node:fs";
import { PRIVATE_FILE } from "../home/home.ts";
import { sqlString } from "./connect.ts";
import type { History } from "./history.ts";

/** Writes the live rows to a new file. Copying the file itself would drop the lock, and carry deleted text along. */
export async function copyDatabase(
  history: History,
  target: string,
  amend?: (copy: string) => Promise<void>,
): Promise<void> {
  for (const leftover of [target, `${target}.wal`]) rmSync(leftover, { force: true });
  const [current] = await history.sql<{ name: string }>("SELECT current_database() AS name");
  await history.sql(`ATTACH ${sqlString(target)} AS target`);
  try {
    chmodSync(target, PRIVATE_FILE);
    await history.sql(`COPY FROM DATABASE "${current?.name}" TO target`);
    await amend?.("target");
    await history.sql("CHECKPOINT target");
  } finally {
    await history.sql("DETACH target");
  }
}
