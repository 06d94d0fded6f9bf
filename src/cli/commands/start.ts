import type { Register } from "../context.ts";
import { pathOption } from "../path-option.ts";
import { throwAwayStore } from "../throw-away.ts";
import { overview } from "./overview.ts";

export const register: Register = (program, context) => {
  program
    .usage("[options] | <command>")
    .addOption(pathOption("audit only this file or folder, and keep nothing; can be repeated"))
    .option("--json", "print the audit as JSON")
    .addHelpText(
      "after",
      "\nWith no command, toldyou scans your agents' transcripts and shows the audit.\nNo transcripts yet? Try: toldyou demo",
    )
    .action(({ path, json }: { path?: string[]; json?: boolean }) => {
      if (!path) return overview(context, { paths: [], json });
      // The person's settings, such as their phrase sets, still apply.
      const store = { ...throwAwayStore(), config: context.store.config };
      return overview({ ...context, store }, { paths: path, json, throwAway: true });
    });
};
