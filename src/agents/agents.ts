import { memoize } from "es-toolkit";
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

/** One vocabulary for all agents: `Bash` and `exec_command` are both `shell`. Other tools keep their own name. */
export const toolName = memoize((agentsName: string): string => {
  // A hook asks once, and searching takes it less time than building a table.
  const name = agentsName.toLowerCase();
  const isAlias = (aliases = "") =>
    aliases.toLowerCase().includes(name) && aliases.toLowerCase().split(" ").includes(name);
  return (
    (name && TOOLS.findLast((tool) => tool === name || AGENTS.some(({ tools }) => isAlias(tools[tool])))) || agentsName
  );
});
