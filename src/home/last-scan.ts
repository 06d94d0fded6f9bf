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
  /** For each profile, the ISO time at which its last scan started. */
  profiles?: Record<string, string>;
}

const pathOf = (store: Store) => join(store.state, "last-scan.json");

/** The last finished scan of the agents' own folders. This is only a cache, so one that cannot be read is none. */
export function readLastScan(store: Store): LastScan | undefined {
  try {
    const { version, at, candidates, profiles } = JSON.parse(readText(pathOf(store)) ?? "");
    return version === LAST_SCAN_VERSION ? { at, candidates, profiles } : undefined;
  } catch {
    return undefined;
  }
}

/** Whether this profile's folders were scanned so recently. A time in the future means that the clock was wrong. */
export function isScannedWithin(store: Store, profile: string, now: Date, intervalMs: number): boolean {
  const last = readLastScan(store);
  const agesMs = [last?.at, last?.profiles?.[profile]].map((at) => now.getTime() - Date.parse(at ?? ""));
  return agesMs.every((ageMs) => ageMs >= 0 && ageMs < intervalMs);
}

export function writeLastScan(store: Store, last: LastScan, profile: string): void {
  const scan = { ...last, profiles: { ...readLastScan(store)?.profiles, [profile]: last.at } };
  const draft = `${pathOf(store)}.${process.pid}`;
  try {
    writeFileSync(draft, JSON.stringify({ version: LAST_SCAN_VERSION, ...scan }), { mode: PRIVATE_FILE });
    renameSync(draft, pathOf(store));
  } finally {
    rmSync(draft, { force: true });
  }
}
