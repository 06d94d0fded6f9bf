// A stamp is an empty file whose time says when something last happened.
import { statSync, utimesSync } from "node:fs";
import type { Store } from "../../home/home.ts";
import { hookFile, writePrivate } from "./files.ts";

export function stamp(store: Store, name: string, now: Date): void {
  const file = hookFile(store, "stamps", name);
  if (!stampedAt(store, name)) writePrivate(file, "");
  utimesSync(file, now, now);
}

export function stampedAt(store: Store, name: string): Date | undefined {
  return statSync(hookFile(store, "stamps", name), { throwIfNoEntry: false })?.mtime;
}

/** Whether so long has passed since the stamp was set. If so, it is set again. */
export function stampIfDue(store: Store, name: string, now: Date, intervalMs: number): boolean {
  const last = stampedAt(store, name);
  if (last && Math.abs(now.getTime() - last.getTime()) < intervalMs) return false;
  stamp(store, name, now);
  return true;
}

export function runStamp(agent: string, event: string): string {
  return `${agent}.${event}`;
}
