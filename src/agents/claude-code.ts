import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const DEFAULT_RETENTION_DAYS = 30;

const home = ({ env, userHome }: UserHost) => env.CLAUDE_CONFIG_DIR || join(userHome, ".claude");

export const claudeCode = {
  name: "claude-code",
  title: "Claude Code",
  overrides: ["CLAUDE_CONFIG_DIR"],
  home,
  transcriptFolders: (host) => [join(home(host), "projects")],
  retention(host, readSettings) {
    const file = join(home(host), "settings.json");
    const days = readSettings(file).cleanupPeriodDays;
    return { days: typeof days === "number" ? days : DEFAULT_RETENTION_DAYS, setting: `cleanupPeriodDays in ${file}` };
  },
  otherSources: (host) => [join(home(host), "history.jsonl")],
  instructions: {
    files: [["CLAUDE.md"], ["CLAUDE.local.md"], [".claude/CLAUDE.md"]],
    rulesFolder: {
      path: ".claude/rules",
      extension: ".md",
      isAlwaysRead: (frontMatter) => !/^["']?paths["']?\s*:/m.test(frontMatter),
    },
    importHops: 4,
  },
  hooks: {
    file: "settings.json",
    events: [
      ["SessionStart"],
      ["SubagentStart"],
      ["UserPromptSubmit"],
      ["PreToolUse"],
      ["PostToolUseFailure"],
      ["PostToolUse", "AskUserQuestion|ExitPlanMode"],
    ],
    checkEvents: [["PostToolUse", "Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit"], ["Stop"]],
    layout: "groups",
  },
  skills: {
    personal: (host) => [join(home(host), "skills")],
    project: [".claude/skills"],
    managed(host, _, readSettings) {
      const { plugins } = readSettings(join(home(host), "plugins", "installed_plugins.json"));
      const switches = Object(readSettings(join(home(host), "settings.json")).enabledPlugins);
      return Object.entries(Object(plugins)).flatMap(([id, installs]) => {
        const { installPath } = Object([installs].flat()[0]);
        if (typeof installPath !== "string" || switches[id] === false) return [];
        return { folder: join(installPath, "skills"), plugin: id.replace(/@.*/, "") };
      });
    },
  },
  tools: {
    shell: "Bash PowerShell",
    read: "NotebookRead",
    edit: "MultiEdit NotebookEdit",
    search: "Grep Glob LS LSP ToolSearch",
    web: "WebFetch WebSearch",
    agent: "Task",
    ask: "AskUserQuestion",
    plan: "ExitPlanMode EnterPlanMode",
    todo: "TodoWrite TaskCreate TaskUpdate",
    status: "TaskList TaskGet TaskOutput BashOutput Monitor",
  },
} satisfies Agent;
