import { guardsSettings } from "../../../src/home/settings/guards.ts";

export const NOW = Date.UTC(2026, 0, 31);
const DAY_MS = 86_400_000;

export const settingsWith = (written = {}) => guardsSettings.parse(written);

export const shell = (command) => ({ tool: "shell", command, paths: [], cwd: "/home/dev/app" });

/** An invented machine. `ages` gives each file's age in days. */
export function factsWith({ ages = {}, ...rest } = {}) {
  return {
    agent: "claude-code",
    projects: ["app"],
    top: "/home/dev/app",
    userHome: "/home/dev",
    now: NOW,
    partial: false,
    filesAt: (root) =>
      Object.entries(ages)
        .filter(([path]) => `${path}/`.startsWith(`${root.replace(/\/$/, "")}/`))
        .map(([path, days]) => ({ path, changedAt: NOW - days * DAY_MS })),
    gitFiles: () => undefined,
    wasCreated: () => false,
    justNow: () => undefined,
    skill: () => undefined,
    hasSkill: () => false,
    ...rest,
  };
}
