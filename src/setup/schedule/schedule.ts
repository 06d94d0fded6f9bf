import { resolve } from "node:path";
import { FOLDER_OVERRIDES } from "../../agents/agents.ts";
import { UserError } from "../../text/user-error.ts";
import { type Installation, launcherFault, launcherFile } from "../launcher/launcher.ts";
import { cron } from "./cron.ts";
import { launchd } from "./launchd.ts";
import type { Definition, Job, Machine, Scheduler } from "./scheduler.ts";
import { hasUserSystemd, systemd } from "./systemd.ts";
import { taskScheduler } from "./task-scheduler.ts";

const SCHEDULERS = { systemd, cron, launchd, "task-scheduler": taskScheduler } satisfies Record<string, Scheduler>;

export type SchedulerName = keyof typeof SCHEDULERS;
export const SCHEDULER_NAMES = Object.keys(SCHEDULERS) as SchedulerName[];

export interface ScheduleStatus {
  installed: boolean;
  scheduler: SchedulerName | null;
  /** The scheduler has the job and will run it. */
  active: boolean;
  /** The job is what `schedule install` would write now. */
  current: boolean;
  definitions: Definition[];
}

/** A scheduler starts with almost no environment. Only folders are carried over, by name, so that no key can be. */
export function scanJob(installation: Installation): Job {
  const { host, store, program } = installation;
  const windows = host.platform === "win32";
  const env: Job["env"] = { [windows ? "USERPROFILE" : "HOME"]: host.userHome, TOLDYOU_HOME: store.folder };
  for (const name of FOLDER_OVERRIDES) {
    const folder = host.env[name];
    // Some agents expand a leading ~ themselves, and opencode looks for a relative database in its own folder.
    if (folder) env[name] = folder.startsWith("~") || name === "OPENCODE_DB" ? folder : resolve(host.cwd, folder);
  }
  return { command: [...(windows ? [program.node] : []), launcherFile(installation), "scan", "--auto"], env };
}

/** The status of the scan's job, and why it could not start toldyou if it ran now. */
export function scanJobStatus(installation: Installation, machine: Machine): ScheduleStatus & { fault: string | null } {
  const status = scheduleStatus(scanJob(installation), machine);
  return { ...status, fault: (status.current && launcherFault(installation)) || null };
}

function schedulersOf({ host }: Machine): SchedulerName[] {
  if (host.platform === "win32") return ["task-scheduler"];
  return host.platform === "darwin" ? ["launchd", "cron"] : ["systemd", "cron"];
}

function installedWith(machine: Machine): SchedulerName[] {
  return schedulersOf(machine).filter((name) => {
    try {
      return SCHEDULERS[name].installed(machine).length > 0;
    } catch (error) {
      // A person who may not use cron has no job there.
      if (error instanceof UserError && /not allowed|not authorized/i.test(error.message)) return false;
      throw error;
    }
  });
}

export function defaultScheduler(machine: Machine): SchedulerName {
  const [usual = "cron"] = schedulersOf(machine);
  const [inUse] = installedWith(machine);
  return inUse ?? (usual === "systemd" && !hasUserSystemd(machine) ? "cron" : usual);
}

export function scheduleDefinitions(name: SchedulerName, job: Job, machine: Machine): Definition[] {
  // A line break would start a new entry in a crontab or a unit file.
  const broken = [...job.command, ...Object.values(job.env)].find((word) => /\p{Cc}/u.test(word));
  if (broken !== undefined) {
    throw new UserError(
      `A scheduler cannot hold the path ${JSON.stringify(broken)}.\nUse a folder with no control characters in its name.`,
    );
  }
  return SCHEDULERS[name].definitions(job, machine);
}

export function installSchedule(name: SchedulerName, job: Job, machine: Machine): Definition[] {
  const usable = schedulersOf(machine);
  if (!usable.includes(name)) throw new UserError(`This system has no ${name}.\nChoose ${usable.join(" or ")}.`);
  const definitions = scheduleDefinitions(name, job, machine);
  const before = installedWith(machine);
  try {
    SCHEDULERS[name].install(job, machine);
  } catch (error) {
    if (!before.includes(name) && SCHEDULERS[name].installed(machine).length > 0) SCHEDULERS[name].uninstall(machine);
    throw error;
  }
  for (const other of before) if (other !== name) SCHEDULERS[other].uninstall(machine);
  return definitions;
}

/** Returns the schedulers that had the job. */
export function uninstallSchedule(machine: Machine): SchedulerName[] {
  const names = installedWith(machine);
  for (const name of names) SCHEDULERS[name].uninstall(machine);
  return names;
}

export function scheduleStatus(job: Job, machine: Machine): ScheduleStatus {
  const [name] = installedWith(machine);
  if (!name) return { installed: false, scheduler: null, active: false, current: false, definitions: [] };
  const scheduler = SCHEDULERS[name];
  const definitions = scheduler.installed(machine);
  const wanted = scheduler.definitions(job, machine).map(({ text }) => text);
  const current = definitions.every(({ text }) => wanted.includes(text));
  return { installed: true, scheduler: name, active: scheduler.isActive(machine), current, definitions };
}
