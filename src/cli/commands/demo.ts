import { copyFileSync } from "node:fs";
import { packageFile } from "../../package-file.ts";
import type { Register } from "../context.ts";
import { throwAwayStore } from "../throw-away.ts";
import { overview } from "./overview.ts";

/** The story ends the day before. Figures such as "unused for 30 days" count from here. */
const DEMO_DAY = "2026-12-19T09:00:00Z";

export const register: Register = (program, context) => {
  program
    .command("demo")
    .description("try it on an invented history; nothing of yours is read or changed")
    .option("--json", "print the audit as JSON")
    .action(({ json }: { json?: boolean }) => {
      const store = throwAwayStore();
      copyFileSync(packageFile("fixtures/demo/journal.jsonl"), store.journal);
      const host = { ...context.host, userHome: store.folder, now: () => new Date(DEMO_DAY) };
      return overview(
        { ...context, host, store },
        { paths: [packageFile("fixtures/demo/home")], json, throwAway: true },
      );
    });
};
