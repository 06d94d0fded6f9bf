import { existsSync } from "node:fs";
import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { runStamp, stampedAt } from "../../hooks/state/stamps.ts";
import { plural } from "../../text/plural.ts";
import { messageOf } from "../../text/user-error.ts";
import { bareCommand, hookArguments, type Installation, launcherFault } from "../launcher/launcher.ts";
import { unapproved } from "./codex-trust.ts";
import { emptyPlugin, installedText, readWhole } from "./install.ts";
import { findHooks, parseSettings, withHooks } from "./settings-text.ts";
import { agentFolder, hookEntries, hooksFile, TARGETS } from "./targets.ts";

const APPROVE_IN_CODEX = 'Start codex, and approve them on its "Hooks need review" screen.';
const INSTALL_AGAIN = "Run: toldyou hooks install";

export interface Problem {
  cause: string;
  remedy: string;
  /** Set if every other kind of lesson works all the same. */
  only?: "checks";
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
  const { events, checkEvents, layout, comments } = TARGETS[agent].hooks;
  const hooks = [...new Set([...events, ...checkEvents].map(([event]) => event))].map((event) => ({
    event,
    lastRun: stampedAt(store, runStamp(agent, event))?.toISOString() ?? null,
  }));
  const known = { agent, found: existsSync(agentFolder(host, agent)), file, hooks };
  try {
    const text = readWhole(file);
    const installed =
      text !== undefined &&
      (layout === "plugin" ? text !== emptyPlugin(agent) : findHooks(parseSettings(text, comments)).length > 0);
    return { ...known, installed, problems: installed ? problemsOf(installation, agent, text) : [] };
  } catch (error) {
    const cause = `${file} cannot be used: ${messageOf(error)}.`;
    return { ...known, installed: false, problems: [{ cause, remedy: `Correct or move that file. ${INSTALL_AGAIN}` }] };
  }
}

export const lacksHooks = (installation: Installation) =>
  HOOK_AGENTS.every((agent) => !agentStatus(installation, agent).installed);

function problemsOf(installation: Installation, agent: HookAgent, text: string): Problem[] {
  const { title, hooks } = TARGETS[agent];
  const file = hooksFile(installation.host, agent);
  const problems: Problem[] = [];
  const isCurrent = installedText(installation, agent, text) === text;
  if (isCurrent || lacksOnlyChecks(installation, agent, text)) {
    const cause = launcherFault(installation);
    if (cause) problems.push({ cause, remedy: INSTALL_AGAIN });
    const names = hooks.checkEvents.map(([event]) => event).join(" and ");
    if (!isCurrent)
      problems.push({ cause: `Checks need new hooks (${names}).`, remedy: INSTALL_AGAIN, only: "checks" });
  } else {
    problems.push({ cause: "Some hooks are missing, or belong to another store or release.", remedy: INSTALL_AGAIN });
  }
  if (hooks.layout === "plugin") return problems;
  const settings = parseSettings(text, hooks.comments);
  const { enabled, disabled } = Object(settings.hooksConfig);
  const found = findHooks(settings);
  const isListed = Array.isArray(disabled) && found.some(({ hook }) => disabled.includes(hook.command));
  if (settings.disableAllHooks === true || enabled === false) {
    const setting = enabled === false ? "hooksConfig.enabled" : "disableAllHooks";
    problems.push({ cause: `${title} runs no hooks at all.`, remedy: `Remove ${setting} from ${file}.` });
  } else if (isListed) {
    problems.push({
      cause: `They are switched off in ${title}.`,
      remedy: `Take them out of hooksConfig.disabled in ${file}.`,
    });
  }
  const skipped = agent === "codex" ? unapproved(file, found) : [];
  if (skipped.length > 0) {
    const only = skipped.every((one) => isForChecks(agent, one)) ? "checks" : undefined;
    problems.push({
      cause: `Codex skips ${plural(skipped.length, "unapproved hook")}.`,
      remedy: APPROVE_IN_CODEX,
      only,
    });
  }
  return problems;
}

function isForChecks(agent: HookAgent, { event, matcher }: { event: string; matcher?: string }): boolean {
  return TARGETS[agent].hooks.checkEvents.some((one) => one[0] === event && one[1] === matcher);
}

/** Whether this is an installation from before there were checks, and otherwise in order. */
function lacksOnlyChecks(installation: Installation, agent: HookAgent, text: string): boolean {
  const { layout, comments, checkEvents } = TARGETS[agent].hooks;
  if (layout === "plugin") {
    const callsThisStore = text.includes(JSON.stringify(hookArguments(installation, agent)));
    return callsThisStore && !checkEvents.some(([event]) => text.includes(`"${event}"`));
  }
  const found = findHooks(parseSettings(text, comments));
  const expected = hookEntries(installation, agent).filter(
    (entry) =>
      !isForChecks(agent, entry) ||
      found.some(({ event, matcher }) => event === entry.event && matcher === entry.matcher),
  );
  const tolerated = bareCommand(installation, agent);
  return (
    withHooks(
      text,
      expected.map((entry) => ({ ...entry, tolerated })),
      comments,
    ) === text
  );
}
