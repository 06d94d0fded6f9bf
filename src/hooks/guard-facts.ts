import { lstatSync, readdirSync } from "node:fs";
import type { Host } from "../home/home.ts";
import type { FileFact, GuardFacts } from "../policy/guards/guard.ts";
import { findSkill } from "../projects/skills.ts";
import { codeOf } from "../text/user-error.ts";

interface Known extends Pick<GuardFacts, "agent" | "projects" | "top" | "hasSkill" | "wasCreated" | "justNow"> {
  host: Host;
  /** In milliseconds since 1970. A walk of the disk throws once it has passed. */
  deadline: number;
}

/** The guards' facts, from this machine's disk. */
export function guardFacts({ host, deadline, ...known }: Known): GuardFacts {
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
    gitFiles: (folder, args) => gitFiles(folder, args, host, deadline),
    skill: (name) => findSkill(name, known.top, host),
  };
}

function gitFiles(folder: string, args: string[], host: Host, deadline: number): string[] | undefined {
  // Imported at the top, it would slow every guard.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // A repository's config can name a program as its fsmonitor.
  const { status, stdout } = spawnSync("git", ["--no-optional-locks", "-c", "core.fsmonitor=false", ...args], {
    cwd: folder,
    env: host.env,
    encoding: "utf8",
    timeout: Math.max(1, deadline - host.now().getTime()),
    windowsHide: true,
  });
  return status === 0 ? stdout.split("\0").filter(Boolean) : undefined;
}

function statsOf(path: string) {
  try {
    return lstatSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
