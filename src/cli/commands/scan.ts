import { Option } from "commander";
import { readConfig } from "../../home/config.ts";
import { changedFiles, type ScanReport } from "../../scan/scan.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { refreshLauncher } from "../../setup/launcher/launcher.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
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
      new Option("--auto", "for schedulers: quiet, and skipped if a scan is running or recent").conflicts(["dryRun"]),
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
  if (!dryRun) refreshLauncher({ host: context.host, store: context.store, program: thisProgram() });
  if (options.auto) {
    const result = await autoScan(context, { paths, full, afterwards: () => deepScanIfWanted(context, options) });
    if (json) context.printJson(result);
    return;
  }
  // A broken config should stop the command before the scan, and not after it.
  readConfig(context.store);
  const report = await attendedScan(context, { paths, full, keepTags: dryRun || json });
  if (!json) (dryRun ? context.note : context.print)(reportText(context, paths, report));
  const deep = await deepScanIfWanted(context, options);
  if (json) context.printJson({ ...report, deep });
  else if (report.candidates > 0 && !dryRun) context.print("Next: toldyou audit, or toldyou review");
  if (deep && ["refused", "cut off", "malformed"].includes(deep.status)) process.exitCode = 1;
}

function reportText({ host }: Context, paths: string[], report: ScanReport): string {
  if (report.files.read + report.files.unchanged > 0) return scanSummary(report);
  return [nothingFound(host, paths, report), ...(report.sessions > 0 ? [scanSummary(report)] : [])].join("\n");
}

async function deepScanIfWanted(context: Context, { deep, auto, json, dryRun, full }: Options) {
  if (!(deep ?? readConfig(context.store).deep.enabled)) return undefined;
  const { runDeepScan, wantsDeepScan } = await import("../scan/deep.ts");
  return wantsDeepScan(context, deep, auto)
    ? runDeepScan(context, { dryRun, quiet: auto || json, retry: full })
    : undefined;
}

async function listChanged(context: Context, { path: paths, full, json }: Options): Promise<void> {
  const files = await changedFiles(context.host, context.store, { paths, full, onWait: context.note });
  if (json) context.printJson({ wouldRead: files });
  else context.print([...files.map(oneLine), `Would read ${plural(files.length, "file")}.`].join("\n"));
}
