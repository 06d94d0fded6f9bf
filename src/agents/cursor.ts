import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const home = ({ env, userHome }: UserHost) => env.CURSOR_CONFIG_DIR || join(userHome, ".cursor");

export const cursor = {
  name: "cursor",
  title: "Cursor",
  overrides: ["CURSOR_CONFIG_DIR"],
  home,
  transcriptFolders: (host) => [join(home(host), "projects")],
  instructions: {
    files: [["AGENTS.md"], [".cursorrules"]],
    rulesFolder: {
      path: ".cursor/rules",
      extension: ".mdc",
      isAlwaysRead: (frontMatter) => /^alwaysApply:\s*true/m.test(frontMatter),
    },
  },
  tools: {
    shell: "run_terminal_cmd",
    read: "ReadFile read_file",
    edit: "StrReplace ApplyPatch Delete",
    search: "Grep Glob LS rg grep_search SemanticSearch ReadLints",
    web: "WebFetch WebSearch",
    agent: "Task Subagent",
    ask: "AskQuestion ask_question",
    plan: "CreatePlan",
    todo: "TodoWrite",
    status: "Await",
  },
} satisfies Agent;
