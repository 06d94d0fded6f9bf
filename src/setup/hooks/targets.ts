import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Agent, expandHome, type HookPlace } from "../../agents/agent.ts";
import { claudeCode } from "../../agents/claude-code.ts";
import { codex } from "../../agents/codex.ts";
import { copilot } from "../../agents/copilot.ts";
import { cursor } from "../../agents/cursor.ts";
import { gemini } from "../../agents/gemini.ts";
import { opencode } from "../../agents/opencode.ts";
import { pi } from "../../agents/pi.ts";
import type { Host } from "../../home/home.ts";
import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { UserError } from "../../text/user-error.ts";
import { bareCommand, hookCommand, type Installation } from "../launcher/launcher.ts";
import type { HookEntry } from "./settings-text.ts";

// Codex's approval covers the timeout too: changing it asks every user to approve again.
const TIMEOUT_SECONDS = 10;

export const TARGETS: Record<HookAgent, Agent & { hooks: HookPlace }> = {
  "claude-code": claudeCode,
  codex,
  pi,
  gemini,
  copilot,
  opencode,
  cursor,
};

export function agentFolder(host: Host, agent: HookAgent): string {
  return resolve(host.cwd, expandHome(TARGETS[agent].home(host), host));
}

export function agentsFound(host: Host): HookAgent[] {
  const found = HOOK_AGENTS.filter((agent) => existsSync(agentFolder(host, agent)));
  if (found.length > 0) return found;
  throw new UserError(
    `No settings folder of any agent was found.\nName the agent: toldyou hooks install --agent ${HOOK_AGENTS.join("|")}`,
  );
}

export function hooksFile(host: Host, agent: HookAgent): string {
  return join(agentFolder(host, agent), TARGETS[agent].hooks.file);
}

export function hookEntries(installation: Installation, agent: HookAgent): HookEntry[] {
  const { events, checkEvents, layout, timeoutInMs, failsClosed } = TARGETS[agent].hooks;
  const command = hookCommand(installation, agent, failsClosed);
  const hook = { type: "command", command, timeout: TIMEOUT_SECONDS * (timeoutInMs ? 1000 : 1) } as const;
  // Codex would skip a hook whose command has changed until it is approved again, and the guards would be off.
  const tolerated = agent === "codex" ? bareCommand(installation, agent) : undefined;
  const flat = layout === "flat";
  return [...events, ...checkEvents].map(([event, matcher]) => ({ event, matcher, hook, flat, tolerated }));
}
