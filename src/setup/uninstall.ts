import { HOOK_AGENTS } from "../hooks/agents.ts";
import { allSkills } from "../skills/park.ts";
import { messageOf } from "../text/user-error.ts";
import { type Outcome, uninstallHooks } from "./hooks/install.ts";
import type { Installation } from "./launcher/launcher.ts";
import { type SchedulerName, uninstallSchedule } from "./schedule/schedule.ts";
import type { Machine } from "./schedule/scheduler.ts";

export interface Uninstalled {
  hooks: Outcome[];
  /** The schedulers that had the job. */
  schedule: SchedulerName[];
  /** The folder that is left as it is. */
  store: string;
  /** Where each parked skill is. They stay parked. */
  parkedSkills: string[];
  /** What could not be removed, and why. */
  faults: string[];
}

/** The launcher stays in the store: an agent that is running goes on calling it until its session ends. */
export function uninstall(installation: Installation, machine: Machine): Uninstalled {
  const hooks = uninstallHooks(installation, HOOK_AGENTS);
  const faults = hooks.flatMap(({ file, reason }) => (reason ? `${file} was left alone: ${reason}.` : []));
  const store = installation.store.folder;
  const skills = allSkills(installation.store, installation.host);
  const parkedSkills = skills.flatMap(({ parked, parkedPath }) => (parked ? parkedPath : []));
  try {
    return { hooks, schedule: uninstallSchedule(machine), store, parkedSkills, faults };
  } catch (error) {
    const [cause] = messageOf(error).split("\n");
    return {
      hooks,
      schedule: [],
      store,
      parkedSkills,
      faults: [...faults, `The scheduled scan was not removed: ${cause}`],
    };
  }
}
