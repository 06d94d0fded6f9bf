import { millisecondsInHour } from "date-fns/constants";
import { formatDistanceStrict } from "date-fns/formatDistanceStrict";
import type { Host, Store } from "../../home/home.ts";
import { readLastScan } from "../../home/last-scan.ts";
import { readScanLog } from "../../home/scan-log.ts";
import { dayAndTime } from "../../text/day.ts";
import { plural } from "../../text/plural.ts";
import type { HooksStatus } from "../hooks/status.ts";
import type { scanJobStatus } from "../schedule/schedule.ts";
import { type Check, error, ok, warning } from "./check.ts";

/** A laptop sleeps over a weekend. */
const GRACE_HOURS = 72;

export function checkHooks({ off, agents, lessons, faults }: HooksStatus): Check[] {
  const installed = agents.filter((agent) => agent.installed);
  const problems = agents.flatMap(({ agent, problems }) =>
    problems.map(({ cause, remedy }) => warning("hooks", `${agent}: ${cause}`, remedy)),
  );
  const checks = [
    ...problems,
    ...faults.map((fault) => warning("hooks", fault, "Correct that file, then run: toldyou hooks status")),
  ];
  if (installed.length === 0) {
    const unheard = warning(
      "hooks",
      `Not installed, so no agent hears your ${plural(lessons.length, "lesson")}`,
      "Run: toldyou hooks install",
    );
    return [
      ...checks,
      lessons.length > 0 ? unheard : ok("hooks", "Not installed, and there are no lessons to deliver yet"),
    ];
  }
  if (off)
    checks.push(warning("hooks", "The hooks are turned off", "Run: toldyou hooks resume, and unset TOLDYOU_OFF"));
  for (const { agent, hooks } of installed.filter(({ problems }) => problems.length === 0)) {
    const lastRun = hooks
      .flatMap((hook) => hook.lastRun ?? [])
      .sort()
      .at(-1);
    checks.push(ok("hooks", `${agent}: installed, ${lastRun ? `last ran ${dayAndTime(lastRun)}` : "not run yet"}`));
  }
  return checks;
}

export function checkSchedule(status: ReturnType<typeof scanJobStatus>): Check[] {
  const { installed, scheduler, active, current } = status;
  if (!installed)
    return [ok("schedule", "Scans run only when you start one. For background scans, run: toldyou schedule install")];
  if (status.fault) return [warning("schedule", status.fault, "Run: toldyou schedule install")];
  if (active && current) return [ok("schedule", `Installed with ${scheduler}`)];
  const fault = active ? "was set up with other folders or an older toldyou" : "is not running";
  return [warning("schedule", `The ${scheduler} job ${fault}`, "Run: toldyou schedule install")];
}

/** `scheduledHours` is undefined without a schedule, when an old scan is no fault. */
export function checkLastScan(host: Host, store: Store, scheduledHours: number | undefined): Check[] {
  const last = readLastScan(store);
  const logged = readScanLog(store).at(-1);
  if (logged?.result === "failed" && logged.at >= (last?.at ?? "")) {
    const [cause] = logged.detail.split("\n");
    return [
      error(
        "last scan",
        `The background scan of ${dayAndTime(logged.at)} failed: ${cause}`,
        "Run toldyou scan, and follow what it says.",
      ),
    ];
  }
  if (!last) return [warning("last scan", "The agents' own folders have not been scanned yet", "Run: toldyou scan")];
  const hours = Math.floor((host.now().getTime() - Date.parse(last.at)) / millisecondsInHour);
  const message = `${dayAndTime(last.at)}, ${formatDistanceStrict(last.at, host.now(), { addSuffix: true })}`;
  const isOverdue = scheduledHours !== undefined && hours > scheduledHours + GRACE_HOURS;
  return [
    isOverdue
      ? warning("last scan", `${message}: the schedule is not keeping up`, "Run: toldyou schedule install")
      : ok("last scan", message),
  ];
}
