import { join, resolve } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const home = ({ env, userHome }: UserHost) => join(env.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode");

export const opencode = {
  name: "opencode",
  title: "opencode",
  overrides: ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "OPENCODE_DB"],
  home,
  otherFormats: [/[/\\]opencode(?:-[^/\\]+)?\.db$/i],
  transcriptFolders: () => [],
  otherSources({ env, userHome }, list) {
    const data = join(env.XDG_DATA_HOME || join(userHome, ".local", "share"), "opencode");
    // Each channel of unreleased builds has a database of its own.
    const channels = list(data).filter((name) => /^opencode-.+\.db$/.test(name));
    return ["opencode.db", ...channels, ...(env.OPENCODE_DB ? [env.OPENCODE_DB] : [])].map((name) =>
      resolve(data, name),
    );
  },
  instructions: { files: [["AGENTS.md", "CLAUDE.md"]] },
  hooks: {
    file: "plugins/toldyou.js",
    events: [["session_start"], ["prompt"], ["tool_call"], ["tool_result"]],
    checkEvents: [["idle"]],
    layout: "plugin",
  },
  skills: {
    personal: (host) => [
      join(home(host), "skills"),
      join(home(host), "skill"),
      join(host.userHome, ".agents", "skills"),
      join(host.userHome, ".claude", "skills"),
    ],
    project: [".opencode/skills", ".agents/skills", ".claude/skills"],
    nested: true,
  },
  tools: {
    shell: "bash",
    edit: "apply_patch patch multiedit",
    search: "grep glob list lsp",
    web: "webfetch websearch codesearch",
    agent: "task subagent",
    ask: "question",
    plan: "plan_exit plan_enter",
    todo: "todowrite todoread",
  },
} satisfies Agent;
