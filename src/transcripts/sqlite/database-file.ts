// What is known of a database without opening it. Every scan needs this, and most need no reader.
import { statSync } from "node:fs";

export const isDatabaseName = (path: string) => /\.(?:db|sqlite3?|vscdb)$/i.test(path);

/** A database's newest rows are in its write-ahead log, and the main file can stay untouched for hours. */
export function databaseExtent(path: string): { bytes: number; modifiedMs: number } {
  const main = statSync(path);
  const log = statSync(`${path}-wal`, { throwIfNoEntry: false });
  // Merely opening a database creates an empty log.
  return { bytes: main.size + (log?.size ?? 0), modifiedMs: Math.max(main.mtimeMs, log?.size ? log.mtimeMs : 0) };
}
