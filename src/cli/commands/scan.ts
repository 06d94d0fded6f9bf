import { Option } from "commander";
import { readConfig } from "../../home/config.ts";
import { BACKENDS } from "../../home/settings/deep.ts";
import { exchangeFiles } from "../../mining/deep/folder.ts";
import { changedFiles, type ScanReport } from "../../scan/scan.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { refreshLauncher } from "../../setup/launcher/launcher.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Context, Register } from "../context.ts";
import { pathOption } from "../path-option.ts";
import { attendedScan } from "../scan/attended.ts";
import { autoScan } from "../scan/auto.ts";
import type { DeepFlags } from "../scan/deep.ts";
import { nothingFound, scanSummary } from "../scan/messages.ts";

interface Options extends DeepFlags {
  path?: string[];
}

const byHand = (flags: string, description: string) =>
  new Option(flags, description).implies({ deep: true }).conflicts(["with", "auto", "dryRun"]);

export const register: Register = (program, context) => {
  program
    .command("scan")
    .description("load new transcripts into the history, and mine it")
    .addOption(pathOption("a file or folder to read instead of the agents' own; can be repeated"))
    .addOption(
      new Option("--auto", "for schedulers: quiet, and skipped if a scan is running or recent").conflicts(["dryRun"]),
    )
    .option("--deep", "also have a model read your prompts and failed commands, with secrets redacted")
    .option("--no-deep", "no deep scan, whatever the config says")
    .addOption(new Option("--with <model>", "what the deep scan asks").choices(BACKENDS).implies({ deep: true }))
    .option("--yes", "send the deep scan through an agent without being asked first")
    .addOption(byHand("--requests <dir>", "write the deep scan's requests there, to give to any model yourself"))
    .addOption(byHand("--replies <dir>", "read the replies that you saved beside those requests").conflicts("requests"))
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
  if (json) context.printJson({ ...report, deep, requests: deep && "faults" in deep ? deep.requests : undefined });
  if (json || dryRun) return;
  if (!deep && report.files.unchanged === 0 && report.prompts > 0) await offerDeepScan(context);
  if (
    report.candidates + report.stated + report.commands > 0 ||
    (deep && "candidates" in deep && deep.candidates.length > 0)
  ) {
    context.print("Next: toldyou audit, or toldyou review");
  }
}

function reportText({ host }: Context, paths: string[], report: ScanReport): string {
  if (report.files.read + report.files.unchanged > 0) return scanSummary(report);
  return [nothingFound(host, paths, report), ...(report.sessions > 0 ? [scanSummary(report)] : [])].join("\n");
}

async function deepScanIfWanted(context: Context, options: Options) {
  if (!(options.deep ?? readConfig(context.store).deep.enabled)) return undefined;
  return (await import("../scan/deep.ts")).runDeepScan(context, options);
}

async function offerDeepScan({ host, store, print }: Context): Promise<void> {
  const client = (await import("../../deep/backends/choose.ts")).installedClient(host);
  if (client && exchangeFiles(store).length === 0) {
    print(`A model finds more, and ${client} is installed here: toldyou scan --deep asks before it sends anything.`);
  }
}

async function listChanged(context: Context, { path: paths, full, json }: Options): Promise<void> {
  const files = await changedFiles(context.host, context.store, { paths, full, onWait: context.note });
  if (json) context.printJson({ wouldRead: files });
  else context.print([...files.map(oneLine), `Would read ${plural(files.length, "file")}.`].join("\n"));
}
