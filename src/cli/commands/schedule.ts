import { Option } from "commander";
import { readConfig } from "../../home/config.ts";
import { readLastScan } from "../../home/last-scan.ts";
import { readScanLog } from "../../home/scan-log.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { writeLauncher } from "../../setup/launcher/launcher.ts";
import {
  defaultScheduler,
  installSchedule,
  SCHEDULER_NAMES,
  type SchedulerName,
  scanJob,
  scanJobStatus,
  scheduleDefinitions,
  uninstallSchedule,
} from "../../setup/schedule/schedule.ts";
import { type Definition, realMachine } from "../../setup/schedule/scheduler.ts";
import { dayAndTime } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import type { Register } from "../context.ts";

interface Options {
  scheduler?: SchedulerName;
  print?: boolean;
  json?: boolean;
}

export const register: Register = (program, { host, store, print, printJson, note }) => {
  const installation = { host, store, program: thisProgram() };
  const machine = realMachine(host, store);
  const schedule = program.command("schedule").description("scan in the background, before agents delete transcripts");
  const places = (definitions: Definition[]) => terminalSafe(definitions.map(({ path }) => `\n  ${path}`).join(""));

  schedule
    .command("install")
    .description("set up a background scan")
    .addOption(new Option("--scheduler <name>", "instead of this system's usual one").choices(SCHEDULER_NAMES))
    .option("--print", "show what would be written, and change nothing")
    .option("--json", "print JSON")
    .action((options: Options) => {
      const { scheduler = defaultScheduler(machine), json } = options;
      const job = scanJob(installation);
      const hours = readConfig(store).scan.autoIntervalHours;
      const definitions = scheduleDefinitions(scheduler, job, machine);
      if (!options.print) {
        writeLauncher(installation);
        installSchedule(scheduler, job, machine);
      }
      if (json) printJson({ installed: !options.print, scheduler, definitions });
      else if (options.print)
        print(
          terminalSafe(
            definitions
              .map(({ path, text }) => `# ${path}\n${text}`)
              .join("\n")
              .trimEnd(),
          ),
        );
      else
        print(
          `Installed with ${scheduler}. It checks every hour, and scans once ${plural(hours, "hour")} have passed.${places(definitions)}`,
        );
      if (options.print) note("The job runs toldyou through a launcher, which install writes too.");
    });

  schedule
    .command("uninstall")
    .description("remove the background scan")
    .option("--json", "print JSON")
    .action(({ json }: Options) => {
      const removed = uninstallSchedule(machine);
      if (json) printJson({ removed });
      else print(removed.length > 0 ? `Removed from ${removed.join(" and ")}.` : "No scan was scheduled.");
    });

  schedule
    .command("status", { isDefault: true })
    .description("whether a background scan is set up")
    .option("--json", "print JSON")
    .action(({ json }: Options) => {
      const status = scanJobStatus(installation, machine);
      const lastScan = readLastScan(store)?.at ?? null;
      const lastRun = readScanLog(store).at(-1) ?? null;
      if (json) return printJson({ ...status, lastScan, lastRun });
      if (lastScan) print(`Last scan: ${dayAndTime(lastScan)}`);
      if (lastRun?.result === "failed")
        print(`The background scan of ${dayAndTime(lastRun.at)} failed: ${oneLine(lastRun.detail)}`);
      if (!status.installed) return print("No scan is scheduled. Run: toldyou schedule install");
      print(`Scheduled with ${status.scheduler}.${places(status.definitions)}`);
      if (!status.active) print(`${status.scheduler} is not running it. Run: toldyou schedule install`);
      else if (status.fault) print(terminalSafe(`${status.fault} Run: toldyou schedule install`));
      else if (!status.current)
        print("It was set up with other folders or an older toldyou. Run: toldyou schedule install");
    });
};
