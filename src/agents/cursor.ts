import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const home = ({ env, userHome }: UserHost) => env.CURSOR_CONFIG_DIR || join(userHome, ".cursor");

function applicationData({ env, userHome }: UserHost): string {
  if (process.platform === "darwin") return join(userHome, "Library", "Application Support");
  if (process.platform === "win32") return env.APPDATA || join(userHome, "AppData", "Roaming");
  return env.XDG_CONFIG_HOME || join(userHome, ".config");
}

export const cursor = {
  name: "cursor",
  title: "Cursor",
  overrides: ["CURSOR_CONFIG_DIR"],
  home,
  otherFormats: [/[/\\]agent-transcripts[/\\].*\.txt$/is, /(?<!workspaceStorage[/\\][^/\\]{1,80})[/\\]state\.vscdb$/i],
  transcriptFolders: (host) => [join(home(host), "projects")],
  otherSources: (host) => [join(applicationData(host), "Cursor", "User", "globalStorage", "state.vscdb")],
  instructions: {
    files: [["AGENTS.md"], [".cursorrules"]],
    rulesFolder: {
      path: ".cursor/rules",
      extension: ".mdc",
      isAlwaysRead: (frontMatter) => /^alwaysApply:\s*true/m.test(frontMatter),
    },
  },
  hooks: {
    file: "hooks.json",
    events: [["sessionStart"], ["beforeSubmitPrompt"], ["preToolUse"], ["postToolUse"], ["postToolUseFailure"]],
    checkEvents: [["stop"]],
    layout: "flat",
    comments: true,
  },
  skills: {
    personal: (host) => [
      join(home(host), "skills"),
      join(host.userHome, ".agents", "skills"),
      join(host.userHome, ".claude", "skills"),
      join(host.userHome, ".codex", "skills"),
    ],
    project: [".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills"],
    managed: (host) => [{ folder: join(home(host), "skills-cursor") }],
  },
  tools: {
    shell: "run_terminal_cmd run_terminal_command_v2",
    read: "ReadFile read_file read_file_v2",
    edit: "StrReplace ApplyPatch Delete edit_file edit_file_v2 search_replace delete_file",
    search:
      "Grep Glob LS rg grep_search SemanticSearch ReadLints ripgrep_raw_search glob_file_search file_search codebase_search list_dir list_dir_v2 read_lints",
    web: "WebFetch WebSearch",
    agent: "Task Subagent task_v2",
    ask: "AskQuestion ask_question",
    plan: "CreatePlan",
    todo: "TodoWrite todo_write",
    status: "Await",
  },
} satisfies Agent;
