import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Host } from "../../home/home.ts";
import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { UserError } from "../../text/user-error.ts";
import { hookCommand, type Installation } from "./launcher.ts";
import type { HookEntry } from "./settings-text.ts";

// Codex's approval covers the matcher and the timeout too: changing one asks every user to approve again.
const TIMEOUT_SECONDS = 10;
const SHARED_EVENTS = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse"];

interface Target {
  title: string;
  folderVariable: string;
  usualFolder: string;
  file: string;
  /** Each with its matcher, if it needs one. */
  events: [event: string, matcher?: string][];
}

export const TARGETS: Record<HookAgent, Target> = {
  "claude-code": {
    title: "Claude Code",
    folderVariable: "CLAUDE_CONFIG_DIR",
    usualFolder: ".claude",
    file: "settings.json",
    events: [
      ...SHARED_EVENTS.map((event): [string] => [event]),
      ["PostToolUseFailure"],
      ["PostToolUse", "AskUserQuestion|ExitPlanMode"],
    ],
  },
  codex: {
    title: "Codex",
    folderVariable: "CODEX_HOME",
    usualFolder: ".codex",
    file: "hooks.json",
    events: [...SHARED_EVENTS.map((event): [string] => [event]), ["PostToolUse", "Bash|mcp__.*"]],
  },
  pi: {
    title: "Pi",
    folderVariable: "PI_CODING_AGENT_DIR",
    usualFolder: ".pi/agent",
    file: "extensions/toldyou.js",
    events: [["session_start"], ["session_compact"], ["input"], ["tool_call"], ["tool_result"]],
  },
};

export function agentFolder({ env, cwd, userHome }: Host, agent: HookAgent): string {
  const { folderVariable, usualFolder } = TARGETS[agent];
  return resolve(
    cwd,
    (env[folderVariable] || `~/${usualFolder}`).replace(/^~(?=$|[/\\])/, () => userHome),
  );
}

export function agentsFound(host: Host): HookAgent[] {
  const found = HOOK_AGENTS.filter((agent) => existsSync(agentFolder(host, agent)));
  if (found.length > 0) return found;
  throw new UserError(
    `No settings folder of Claude Code, Codex or Pi was found.\nName the agent: toldyou hooks install --agent ${HOOK_AGENTS.join("|")}`,
  );
}

export function hooksFile(host: Host, agent: HookAgent): string {
  return join(agentFolder(host, agent), TARGETS[agent].file);
}

export function hookEntries(installation: Installation, agent: HookAgent): HookEntry[] {
  const hook = { type: "command", command: hookCommand(installation, agent), timeout: TIMEOUT_SECONDS } as const;
  return TARGETS[agent].events.map(([event, matcher]) => ({ event, matcher, hook }));
}
