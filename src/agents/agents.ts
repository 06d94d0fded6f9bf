import { type Agent, TOOLS, type UserHost } from "./agent.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { hermes } from "./hermes.ts";
import { opencode } from "./opencode.ts";
import { pi } from "./pi.ts";

export const AGENTS: Agent[] = [claudeCode, codex, copilot, cursor, gemini, hermes, opencode, pi];

export const AGENT_NAMES = AGENTS.map(({ name }) => name);

/** The environment variables that move any agent's folders. */
export const FOLDER_OVERRIDES = AGENTS.flatMap(({ overrides }) => overrides);

/** Names the set of folders that the agents use here. A second profile or home has transcripts of its own. */
export function profileOf({ env, userHome }: UserHost): string {
  return JSON.stringify([userHome, ...FOLDER_OVERRIDES.flatMap((name) => (env[name] ? `${name}=${env[name]}` : []))]);
}

const TOOL_BY_ALIAS = new Map<string, string>();
for (const tool of TOOLS) {
  const aliases = AGENTS.flatMap(({ tools }) => tools[tool]?.toLowerCase().split(" ") ?? []);
  for (const alias of [tool, ...aliases]) TOOL_BY_ALIAS.set(alias, tool);
}

/** One vocabulary for all agents: `Bash` and `exec_command` are both `shell`. Other tools keep their own name. */
export function toolName(agentsName: string): string {
  return TOOL_BY_ALIAS.get(agentsName.toLowerCase()) ?? agentsName;
}
