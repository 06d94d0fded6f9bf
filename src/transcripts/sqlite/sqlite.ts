import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { once } from "es-toolkit";
import { codeOf } from "../../text/user-error.ts";
import { FILE_SYSTEM, installReadOnlyFiles, visibleFiles } from "./read-only-files.ts";

const ATTEMPTS = 40;
const PAUSE_MS = 25;
const LOG_HEADER_BYTES = 32;

/** Another program's database, which it may be writing to. */
export interface Sqlite {
  all<Row>(query: string, ...values: (string | number)[]): Row[];
  /** Empty if there is no such table. */
  columns(table: string): string[];
  openOther(path: string): Sqlite;
  close(): void;
}

export class BusyError extends Error {}

const loadLibrary = once(async () => {
  const library = await (await import("@sqlite.org/sqlite-wasm")).default();
  // It would print each failed statement.
  library.config.warn = () => {};
  installReadOnlyFiles(library);
  return library;
});

/** Takes no lock, so it never holds the owner up. A query during which pages were overwritten is asked again. */
export async function openSqlite(path: string): Promise<Sqlite> {
  return openWith(await loadLibrary(), path);
}

function openWith(library: Sqlite3Static, path: string): Sqlite {
  let snapshot = takeSnapshot(library, path);

  function all<Row>(query: string, ...values: (string | number)[]): Row[] {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        const rows = snapshot.select(query, values);
        if (snapshot.isIntact()) return rows as Row[];
      } catch (error) {
        if (snapshot.isIntact()) throw error;
      }
      if (attempt > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
      const stale = snapshot;
      snapshot = takeSnapshot(library, path);
      stale.close();
    }
    throw new BusyError("its program is in the middle of writing to it");
  }

  return {
    all,
    columns: (table) => all<{ name: string }>("SELECT name FROM pragma_table_info(?)", table).map(({ name }) => name),
    openOther: (other) => openWith(library, other),
    close: () => snapshot.close(),
  };
}

/**
 * The database with what its write-ahead log holds now. The owner can append to the log without harm. What spoils a
 * snapshot is a write to the main file, or a restart of the log, which changes the log's header.
 */
function takeSnapshot({ oo1 }: Sqlite3Static, path: string) {
  const main = openSync(path, "r");
  const log = openIfThere(`${path}-wal`);
  const name = `database-${main}`;
  visibleFiles.set(name, main);
  if (log !== undefined) visibleFiles.set(`${name}-wal`, log);

  const stateNow = () => `${fstatSync(main).mtimeMs} ${fstatSync(main).size} ${headerOf(log)}`;
  const state = stateNow();
  const wasInTransaction = isInTransaction(path);
  let database: InstanceType<typeof oo1.DB> | undefined;

  return {
    select(query: string, values: (string | number)[]) {
      if (!database) {
        database = new oo1.DB(name, "r", FILE_SYSTEM);
        // In this mode SQLite indexes the log in its own memory, and needs no `-shm` file.
        database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
      }
      return database.selectObjects(query, values.length > 0 ? values : undefined);
    },
    isIntact: () => !wasInTransaction && stateNow() === state,
    close() {
      database?.close();
      visibleFiles.delete(name);
      visibleFiles.delete(`${name}-wal`);
      closeSync(main);
      if (log !== undefined) closeSync(log);
    },
  };
}

/** A database without a log is changed in place, while its rollback journal has a header. */
function isInTransaction(path: string): boolean {
  const journal = openIfThere(`${path}-journal`);
  if (journal === undefined) return false;
  const header = headerOf(journal);
  closeSync(journal);
  return !header.startsWith("00");
}

function openIfThere(path: string): number | undefined {
  try {
    return openSync(path, "r");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

function headerOf(descriptor: number | undefined): string {
  const header = Buffer.alloc(LOG_HEADER_BYTES);
  if (descriptor !== undefined) readSync(descriptor, header, 0, header.length, 0);
  return header.toString("hex");
}
