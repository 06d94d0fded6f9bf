import { randomUUID } from "node:crypto";
import { chmodSync, existsSync, linkSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createStore, PRIVATE_FILE, type Store } from "../home/home.ts";
import { codeOf, UserError } from "../text/user-error.ts";
import { connect } from "./connect.ts";
import { migrate } from "./migrate.ts";

/** DuckDB never opens a file that a crash left empty, so the file gets its name only once it is whole. */
export async function createHistory(store: Store): Promise<void> {
  createStore(store);
  if (existsSync(`${store.history}.wal`) && !existsSync(store.history)) {
    throw new UserError(
      `${store.history} is missing, but its .wal file is there.\nPut the history back, or move both away.`,
    );
  }
  const folder = join(store.state, `new-${process.pid}_${randomUUID()}`);
  const draft = join(folder, "history.duckdb");
  mkdirSync(folder);
  try {
    const { history, close } = await connect(draft, "write");
    try {
      await migrate(history, draft, 0);
      await history.sql("CHECKPOINT");
    } finally {
      close();
    }
    chmodSync(draft, PRIVATE_FILE);
    // A rename would replace the history of a process that got there first.
    linkSync(draft, store.history);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
