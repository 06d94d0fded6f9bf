import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";

// The database's own lock keeps scans apart, and dies with its process. This file only says who holds that lock.
const markerOf = (store: Store) => join(store.state, "scan.pid");

export async function whileMarkedAsScan<Result>(store: Store, work: () => Promise<Result>): Promise<Result> {
  writeFileSync(markerOf(store), String(process.pid), { mode: PRIVATE_FILE });
  try {
    return await work();
  } finally {
    rmSync(markerOf(store), { force: true });
  }
}

/** Whether the process that holds the database's lock is scanning. */
export function isScan(store: Store, holderPid: string | undefined): boolean {
  const scanner = readText(markerOf(store));
  return scanner !== undefined && (holderPid === undefined || scanner === holderPid);
}
