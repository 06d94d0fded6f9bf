import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const home = ({ env, userHome }: UserHost) => env.COPILOT_HOME || join(userHome, ".copilot");

export const copilot = {
  name: "copilot",
  title: "Copilot CLI",
  overrides: ["COPILOT_HOME"],
  home,
  transcriptFolders: (host) => [join(home(host), "session-state")],
  instructions: { files: [["AGENTS.md"], [".github/copilot-instructions.md"]] },
  hooks: {
    file: "hooks/toldyou.json",
    events: [
      ["SessionStart"],
      ["SubagentStart"],
      ["PreCompact"],
      ["UserPromptSubmit"],
      ["PreToolUse"],
      ["PostToolUse"],
      ["PostToolUseFailure"],
    ],
    checkEvents: [["Stop"]],
    layout: "flat",
    failsClosed: true,
  },
  skills: {
    personal: (host) => [join(home(host), "skills"), join(host.userHome, ".agents", "skills")],
    project: [".github/skills", ".agents/skills", ".claude/skills"],
  },
  tools: {
    shell: "bash powershell",
    read: "view",
    write: "create",
    edit: "str_replace apply_patch",
    search: "grep glob rg",
    web: "web_fetch web_search",
    agent: "task",
    ask: "ask_user",
    plan: "exit_plan_mode",
    status: "read_bash read_powershell read_agent",
  },
} satisfies Agent;
