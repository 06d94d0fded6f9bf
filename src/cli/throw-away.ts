import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { type Store, storeAt } from "../home/home.ts";

/** A store that is removed when the process ends, however it ends short of a kill. */
export function throwAwayStore(): Store {
  const folder = mkdtempSync(join(tmpdir(), "toldyou-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      // While the TUI is open it handles Ctrl-C itself, since the key may have been meant for $EDITOR.
      if (signal !== "SIGINT" || !process.stdin.isRaw) process.exit(128 + constants.signals[signal]);
    });
  }
  return storeAt(folder);
}
