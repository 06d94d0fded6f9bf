import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { AGENTS } from "../agents/agents.ts";
import { agentSettings } from "../agents/settings.ts";
import type { Host } from "../home/home.ts";
import { findProject } from "../projects/find-project.ts";
import { namesIn, realPath } from "../projects/skills.ts";

export interface SkillFolder {
  /** With links resolved: agents often share one folder through a link. */
  path: string;
  scope: "personal" | "project" | "plugin" | "built-in";
  plugin?: string;
  /** The agents on this machine that read it, and those of them that look into groups of skills. */
  agents: string[];
  nestedFor: string[];
  nested: boolean;
}

/** Every folder from which an agent that is started here takes skills. */
export function skillFolders(host: Host): SkillFolder[] {
  const { top } = findProject(host.cwd);
  const projectFolders = [top];
  for (let folder = host.cwd; folder.length > top.length; folder = dirname(folder)) projectFolders.push(folder);
  const folders = new Map<string, SkillFolder>();
  const add = (agent: (typeof AGENTS)[number], given: string, scope: SkillFolder["scope"], plugin?: string) => {
    const path = realPath(given);
    const folder = folders.get(path) ?? { path, scope, plugin, agents: [], nestedFor: [], nested: false };
    folders.set(path, folder);
    const nested = agent.skills.nested === true || plugin !== undefined;
    folder.nested ||= nested;
    if (!existsSync(agent.home(host)) || folder.agents.includes(agent.name)) return;
    folder.agents.push(agent.name);
    if (nested) folder.nestedFor.push(agent.name);
  };
  // The first to claim a folder gives it its scope, and in the home folder a project's folders are the personal ones.
  for (const agent of AGENTS) {
    for (const { folder, plugin } of agent.skills.managed?.(host, namesIn, agentSettings) ?? [])
      add(agent, folder, plugin ? "plugin" : "built-in", plugin);
  }
  for (const agent of AGENTS) for (const folder of agent.skills.personal(host)) add(agent, folder, "personal");
  for (const agent of AGENTS) {
    for (const folder of agent.skills.project)
      for (const from of projectFolders) add(agent, join(from, folder), "project");
  }
  return [...folders.values()];
}
