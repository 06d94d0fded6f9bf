import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const home = ({ env, userHome }: UserHost) => env.CODEX_HOME || join(userHome, ".codex");

export const codex = {
  name: "codex",
  title: "Codex",
  overrides: ["CODEX_HOME"],
  home,
  transcriptFolders: (host) => [join(home(host), "sessions"), join(home(host), "archived_sessions")],
  tools: {
    shell: "shell_command exec_command local_shell",
    read: "view_image",
    edit: "apply_patch",
    web: "web_search",
    agent: "spawn_agent collaborationspawn_agent",
    ask: "request_user_input",
    todo: "update_plan",
    status: "write_stdin wait wait_agent list_agents",
  },
} satisfies Agent;
