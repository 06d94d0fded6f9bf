import { lstatSync, readdirSync } from "node:fs";
import type { Host } from "../home/home.ts";
import type { FileFact, GuardFacts } from "../policy/guards/guard.ts";
import { findSkill } from "../projects/skills.ts";
import { codeOf } from "../text/user-error.ts";

interface Situation extends Pick<GuardFacts, "agent" | "projects" | "top" | "hasSkill"> {
  host: Host;
  /** In milliseconds since 1970. A walk of the disk throws once it has passed. */
  deadline: number;
}

/** The guards' facts, from this machine's disk. */
export function guardFacts({ host, deadline, ...known }: Situation): GuardFacts {
  function* filesAt(path: string, enter: (folder: string) => boolean): Iterable<FileFact> {
    const pending = [path];
    for (const next of pending) {
      if (host.now().getTime() > deadline) throw new Error("there are too many files to check in time");
      // Deleting a link leaves its target alone, but the path given may lead through one: `rm link/*`.
      const stats = statsOf(next);
      if (!stats) continue;
      yield { path: next, changedAt: stats.isDirectory() ? undefined : stats.mtimeMs };
      const isFolder = stats.isDirectory() || (next === path && statsOf(`${next}/`)?.isDirectory());
      if (!isFolder || !enter(next)) continue;
      for (const name of readdirSync(next)) pending.push(`${next.replace(/\/$/, "")}/${name}`);
    }
  }
  return {
    ...known,
    userHome: host.userHome,
    temp: host.env.TMPDIR || host.env.TEMP,
    now: host.now().getTime(),
    partial: false,
    filesAt,
    skill: (name) => findSkill(name, known.top, host),
  };
}

function statsOf(path: string) {
  try {
    return lstatSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
