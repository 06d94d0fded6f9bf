import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE, type Store } from "./home.ts";
import { readText } from "./read-text.ts";

const LAST_SCAN_VERSION = 1;

export interface LastScan {
  /** ISO time at which it started. */
  at: string;
  /** The ids of the candidates that were waiting. */
  candidates: string[];
}

const pathOf = (store: Store) => join(store.state, "last-scan.json");

/** The last finished scan of the agents' own folders. This is only a cache, so one that cannot be read is none. */
export function readLastScan(store: Store): LastScan | undefined {
  try {
    const { version, at, candidates } = JSON.parse(readText(pathOf(store)) ?? "");
    return version === LAST_SCAN_VERSION ? { at, candidates } : undefined;
  } catch {
    return undefined;
  }
}

export function writeLastScan(store: Store, scan: LastScan): void {
  const draft = `${pathOf(store)}.${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify({ version: LAST_SCAN_VERSION, ...scan }), { mode: PRIVATE_FILE });
    renameSync(draft, pathOf(store));
  } finally {
    rmSync(draft, { force: true });
  }
}
