import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

function home({ env, userHome }: UserHost): string {
  const usual = env.LOCALAPPDATA && process.platform === "win32" ? [env.LOCALAPPDATA, "hermes"] : [userHome, ".hermes"];
  return env.HERMES_HOME || join(...usual);
}

export const hermes = {
  name: "hermes",
  title: "Hermes",
  overrides: ["HERMES_HOME"],
  home,
  otherFormats: [/[/\\]state\.db$/i],
  transcriptFolders: () => [],
  otherSources(host, list) {
    const profiles = join(home(host), "profiles");
    return [home(host), ...list(profiles).map((name) => join(profiles, name))].map((one) => join(one, "state.db"));
  },
  skills: {
    personal: (host) => [join(home(host), "skills")],
    project: [],
    nested: true,
  },
  tools: {
    shell: "terminal",
    read: "read_file",
    write: "write_file",
    edit: "patch",
    search: "search_files",
    web: "web_search web_extract",
    agent: "delegate_task",
    skill: "skill_view",
    ask: "clarify",
  },
} satisfies Agent;
