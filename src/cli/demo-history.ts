import { copyFileSync, cpSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../home/home.ts";
import { packageFile } from "../package-file.ts";

/** The story ends the day before. Figures such as "unused for 30 days" count from here. */
export const DEMO_DAY = new Date("2026-12-19T09:00:00Z");
const RULES_WRITTEN = new Date("2026-10-20T09:00:00Z");

/**
 * Copies the invented history into an empty store's folder, and gives the home folder that it makes there. It is not
 * read in place, because its rules would be dated by the package's own commits or by the day of the install.
 */
export function layOutDemo(store: Store): string {
  const userHome = join(store.folder, "home");
  cpSync(packageFile("fixtures/demo/home"), userHome, { recursive: true });
  utimesSync(join(userHome, ".claude/CLAUDE.md"), RULES_WRITTEN, RULES_WRITTEN);
  copyFileSync(packageFile("fixtures/demo/journal.jsonl"), store.journal);
  return userHome;
}
