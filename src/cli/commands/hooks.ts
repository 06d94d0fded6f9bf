import { type Command, Option } from "commander";
import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { pauseHooks, resumeHooks, switchedOff } from "../../hooks/state/switch.ts";
import { agentStatus, type Problem } from "../../setup/hooks/agent-status.ts";
import { installHooks, type Outcome, uninstallHooks } from "../../setup/hooks/install.ts";
import { hooksStatus } from "../../setup/hooks/status.ts";
import { statusText } from "../../setup/hooks/status-text.ts";
import { agentsFound, TARGETS } from "../../setup/hooks/targets.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { terminalSafe } from "../../text/terminal-safe.ts";
import { UserError } from "../../text/user-error.ts";
import type { Context, Register } from "../context.ts";

interface Options {
  agent?: HookAgent[];
  json?: boolean;
}

type Reported = Outcome & { problems?: Problem[] };

export const register: Register = (program, context) => {
  const { host, store, print, printJson, columns } = context;
  const installation = { host, store, program: thisProgram() };
  const hooks = program.command("hooks").description("deliver lessons to the agents");

  forAgents(hooks.command("install"), "those found on this machine")
    .description("add the hooks to the agents' settings")
    .action(({ agent, json }: Options) => {
      const outcomes = installHooks(installation, agent ?? agentsFound(host));
      const described = outcomes.map((outcome) => {
        const { problems } = agentStatus(installation, outcome.agent);
        return { ...outcome, problems: outcome.result === "refused" ? [] : problems };
      });
      report(context, described, json, { changed: "hooks installed in", unchanged: "hooks were already in" });
      if (switchedOff(store, {})) context.note("The hooks are paused. Run: toldyou hooks resume");
    });

  forAgents(hooks.command("uninstall"), "all")
    .description("take the hooks out of the agents' settings")
    .action(({ agent = [...HOOK_AGENTS], json }: Options) => {
      report(context, uninstallHooks(installation, agent), json, {
        changed: "hooks removed from",
        unchanged: "no hooks in",
      });
    });

  hooks
    .command("status", { isDefault: true })
    .description("what is active in this folder and why, and when each hook last ran")
    .option("--json", "print JSON")
    .action(({ json }: Options) => {
      const status = hooksStatus(installation);
      if (json) printJson(status);
      else print(statusText(status, host.now(), columns));
    });

  hooks
    .command("pause")
    .description("turn off every lesson, guard and background scan")
    .action(() => {
      pauseHooks(store);
      print("Hooks are paused, guards included. To undo: toldyou hooks resume");
    });

  hooks
    .command("resume")
    .description("turn them on again")
    .action(() => {
      resumeHooks(store);
      print(switchedOff(store, host.env) ? "Hooks are resumed, but TOLDYOU_OFF is set here." : "Hooks are on.");
    });
};

function forAgents(command: Command, byDefault: string): Command {
  return command
    .addOption(new Option("--agent <names...>", `only these agents (default: ${byDefault})`).choices(HOOK_AGENTS))
    .option("--json", "print JSON");
}

function report(
  context: Context,
  outcomes: Reported[],
  json: boolean | undefined,
  words: Record<"changed" | "unchanged", string>,
) {
  if (json) context.printJson(outcomes);
  for (const { agent, file, result, problems = [] } of json ? [] : outcomes) {
    if (result !== "refused") context.print(terminalSafe(`${TARGETS[agent].title}: ${words[result]} ${file}`));
    for (const { cause, remedy } of problems) context.print(terminalSafe(`  ${cause} ${remedy}`));
  }
  const refusals = outcomes.flatMap(({ file, reason }) => (reason ? `${file} was left alone: ${reason}.` : []));
  if (refusals.length > 0) throw new UserError(`${refusals.join(" ")}\nCorrect that, and run this again.`);
}
