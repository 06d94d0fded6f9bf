import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { millisecondsInDay, millisecondsInMinute } from "date-fns/constants";
import type { Store } from "../home/home.ts";
import { codeOf } from "../text/user-error.ts";

/** Written only by the holder of the history's write lock. */
const UNDER_LOCK =
  /^(?:history\.duckdb\.v\d+\.backup\.part|purged\.duckdb|(?:journal\.jsonl|projects\.json)\.\d{9,10})(?:\.wal)?$/;
const NAMED_BY_PROCESS = /^(?:clean-|new-|last-scan\.json\.)(\d{1,7})(?:\.duckdb(?:\.wal)?|_.*)?$/;
/** write-file-atomic adds a number to the name. Version 1 made a new history in a folder with a random name. */
const UNFINISHED = /^(?:(?:.+\.(?:jsonl?|log)|run-toldyou(?:\.cmd)?)\.\d{9,10}|new-[\da-f-]{36})$/;

/** Deletes the temporary files of processes that were killed. Call it while holding the history's write lock. */
export function removeLeftovers(store: Store): void {
  for (const folder of [store.folder, store.state, join(store.folder, "deep")].filter(existsSync)) {
    for (const name of readdirSync(folder)) {
      if (isLeftover(folder, name)) rmSync(join(folder, name), { recursive: true, force: true });
    }
  }
}

function isLeftover(folder: string, name: string): boolean {
  const pid = NAMED_BY_PROCESS.exec(name)?.[1];
  if (pid) return !isRunning(Number(pid));
  if (!UNDER_LOCK.test(name) && !UNFINISHED.test(name)) return false;
  const changedMs = statSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs ?? Date.now();
  // A person's own copy, as in `cp journal.jsonl journal.jsonl.$(date +%s)`.
  const isDated = Math.abs(Number(name.split(".").at(-1)) * 1000 - changedMs) < 365 * millisecondsInDay;
  return !isDated && (UNDER_LOCK.test(name) || Date.now() - changedMs > millisecondsInMinute);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
