import { join } from "node:path";
import type { Agent, UserHost } from "./agent.ts";

const DEFAULT_INSTRUCTION_BYTES = 32 * 1024;

const home = ({ env, userHome }: UserHost) => env.CODEX_HOME || join(userHome, ".codex");

export const codex = {
  name: "codex",
  title: "Codex",
  overrides: ["CODEX_HOME"],
  home,
  transcriptFolders: (host) => [join(home(host), "sessions"), join(home(host), "archived_sessions")],
  otherSources: (host) => [join(home(host), "history.jsonl")],
  instructions: {
    files: [["AGENTS.override.md", "AGENTS.md"]],
    maxBytes(host, read) {
      const set = /^\s*project_doc_max_bytes\s*=\s*([\d_]+)/m.exec(read(join(home(host), "config.toml")))?.[1];
      return set ? Number(set.replaceAll("_", "")) : DEFAULT_INSTRUCTION_BYTES;
    },
  },
  hooks: {
    file: "hooks.json",
    // An approval covers the matcher too: changing one asks every user to approve again.
    events: [
      ["SessionStart"],
      ["SubagentStart"],
      ["UserPromptSubmit"],
      ["PreToolUse"],
      ["PostToolUse", "Bash|mcp__.*"],
    ],
    checkEvents: [["PostToolUse", "apply_patch"], ["Stop"]],
    layout: "groups",
  },
  skills: {
    personal: (host) => [join(host.userHome, ".agents", "skills"), join(home(host), "skills")],
    project: [".agents/skills", ".codex/skills"],
    nested: true,
    managed(host, list) {
      const cache = join(home(host), "plugins", "cache");
      const plugins = list(cache).flatMap((market) =>
        list(join(cache, market)).map((plugin) => {
          const versions = list(join(cache, market, plugin)).sort((a, b) =>
            a.localeCompare(b, "en", { numeric: true }),
          );
          return { folder: join(cache, market, plugin, versions.at(-1) ?? "", "skills"), plugin };
        }),
      );
      return [{ folder: join(home(host), "skills", ".system") }, ...plugins];
    },
  },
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
