import { statSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../../home/home.ts";
import { codeOf } from "../../text/user-error.ts";

/** Changes whenever the journal, the config, the list of projects or the program does. */
export function fingerprintOf(store: Store, programFile: string): string {
  return [store.journal, store.config, join(store.state, "projects.json"), programFile].map(versionOf).join(" ");
}

export function versionOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    // Unlike the modification time, no tool can set the change time back.
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "absent";
  } catch (error) {
    return String(codeOf(error));
  }
}
