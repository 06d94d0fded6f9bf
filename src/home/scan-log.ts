import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { parseObject } from "../text/parse-object.ts";
import { createStore, PRIVATE_FILE, type Store } from "./home.ts";
import { readText } from "./read-text.ts";

const SCAN_LOG_VERSION = 1;
const MAX_LOG_LINES = 200;
const MAX_DETAIL_CHARS = 500;

export interface ScanLogEntry {
  at: string;
  result: "scanned" | "failed";
  detail: string;
}

export const scanLogPath = (store: Store) => join(store.state, "scan.log");

function lines(store: Store): string[] {
  return (readText(scanLogPath(store)) ?? "").split("\n").filter((line) => line.trim());
}

/** The latest background scans, oldest first. */
export function readScanLog(store: Store): ScanLogEntry[] {
  const entries = lines(store).map((line) => parseObject<ScanLogEntry & { v: number }>(line));
  return entries.flatMap((entry) => (entry?.v === SCAN_LOG_VERSION ? (entry as ScanLogEntry) : []));
}

export function logScan(store: Store, entry: ScanLogEntry): void {
  createStore(store);
  const line = JSON.stringify({ v: SCAN_LOG_VERSION, ...entry, detail: entry.detail.slice(0, MAX_DETAIL_CHARS) });
  const kept = [...lines(store), line].slice(-MAX_LOG_LINES);
  writeFileAtomic.sync(scanLogPath(store), `${kept.join("\n")}\n`, { mode: PRIVATE_FILE });
}
