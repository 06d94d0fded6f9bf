import { existsSync } from "node:fs";
import type { HookAgent } from "../../hooks/agents.ts";
import { runStamp, stampedAt } from "../../hooks/state/stamps.ts";
import { plural } from "../../text/plural.ts";
import { messageOf } from "../../text/user-error.ts";
import { type Installation, launcherFault } from "../launcher/launcher.ts";
import { unapproved } from "./codex-trust.ts";
import { EMPTY_EXTENSION, installedText, readWhole } from "./install.ts";
import { findHooks, parseSettings } from "./settings-text.ts";
import { agentFolder, hooksFile, TARGETS } from "./targets.ts";

const APPROVE_IN_CODEX = 'Start codex, and approve them on its "Hooks need review" screen.';
const INSTALL_AGAIN = "Run: toldyou hooks install";

export interface Problem {
  cause: string;
  remedy: string;
}

export interface AgentStatus {
  agent: HookAgent;
  /** Whether the agent's own folder exists. */
  found: boolean;
  file: string;
  installed: boolean;
  /** What keeps installed hooks from working. */
  problems: Problem[];
  hooks: { event: string; lastRun: string | null }[];
}

export function agentStatus(installation: Installation, agent: HookAgent): AgentStatus {
  const { host, store } = installation;
  const file = hooksFile(host, agent);
  const hooks = TARGETS[agent].hooks.events.map(([event]) => ({
    event,
    lastRun: stampedAt(store, runStamp(agent, event))?.toISOString() ?? null,
  }));
  const known = { agent, found: existsSync(agentFolder(host, agent)), file, hooks };
  try {
    const text = readWhole(file);
    const installed =
      text !== undefined && (agent === "pi" ? text !== EMPTY_EXTENSION : findHooks(parseSettings(text)).length > 0);
    return { ...known, installed, problems: installed ? problemsOf(installation, agent, text) : [] };
  } catch (error) {
    const cause = `${file} cannot be used: ${messageOf(error)}.`;
    return { ...known, installed: false, problems: [{ cause, remedy: `Correct or move that file. ${INSTALL_AGAIN}` }] };
  }
}

function problemsOf(installation: Installation, agent: HookAgent, text: string): Problem[] {
  const file = hooksFile(installation.host, agent);
  const problems: Problem[] = [];
  if (installedText(installation, agent, text) !== text) {
    problems.push({ cause: "Some hooks are missing, or belong to another store or release.", remedy: INSTALL_AGAIN });
  } else {
    const cause = launcherFault(installation);
    if (cause) problems.push({ cause, remedy: INSTALL_AGAIN });
  }
  if (agent === "claude-code" && parseSettings(text).disableAllHooks === true) {
    problems.push({ cause: "Claude Code runs no hooks at all.", remedy: `Remove disableAllHooks from ${file}.` });
  }
  const skipped = agent === "codex" ? unapproved(file, findHooks(parseSettings(text))).length : 0;
  if (skipped > 0) {
    problems.push({ cause: `Codex skips ${plural(skipped, "unapproved hook")}.`, remedy: APPROVE_IN_CODEX });
  }
  return problems;
}
