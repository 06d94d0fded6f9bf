import { Option } from "commander";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { changedFiles } from "../../upkeep/scan.ts";
import type { Context, Register } from "../context.ts";
import { pathOption } from "../path-option.ts";
import { attendedScan } from "../scan/attended.ts";
import { autoScan } from "../scan/auto.ts";
import { nothingFound, scanSummary } from "../scan/messages.ts";

interface Options {
  path?: string[];
  auto?: boolean;
  deep?: boolean;
  full?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export const register: Register = (program, context) => {
  program
    .command("scan")
    .description("load new transcripts into the history, and mine it")
    .addOption(pathOption("a file or folder to read instead of the agents' own; can be repeated"))
    .addOption(
      new Option("--auto", "for schedulers: quiet, and skipped if a scan is running or recent").conflicts("dryRun"),
    )
    .option("--deep", "also send redacted pitfalls to a model (needs ANTHROPIC_API_KEY)")
    .option("--no-deep", "no deep scan, whatever the config says")
    .option("--full", "read unchanged files again too")
    .option("--dry-run", "list the files that would be read; with --deep, print what would be sent")
    .option("--json", "print JSON")
    .action((options: Options) => run(context, options));
};

async function run(context: Context, options: Options): Promise<void> {
  const { path: paths = [], full, dryRun, json } = options;
  if (dryRun && !options.deep) return listChanged(context, options);
  if (options.auto) {
    const result = await autoScan(context, { paths, full, afterwards: async () => undefined });
    if (json) context.printJson(result);
    return;
  }
  const report = await attendedScan(context, { paths, full, keepTags: dryRun || json });
  if (json) return context.printJson(report);
  const foundNone = report.files.read + report.files.unchanged === 0;
  if (foundNone) context.print(nothingFound(context.host, paths, report));
  if (!foundNone || report.sessions > 0) context.print(scanSummary(report));
  if (report.candidates > 0) context.print("Next: toldyou audit, or toldyou review");
}

async function listChanged(context: Context, { path: paths, full, json }: Options): Promise<void> {
  const files = await changedFiles(context.host, context.store, { paths, full, onWait: context.note });
  if (json) context.printJson({ wouldRead: files });
  else context.print([...files.map(oneLine), `Would read ${plural(files.length, "file")}.`].join("\n"));
}
