import { existsSync } from "node:fs";
import { backtestGuard, newPhrases, parseGuardName } from "../../backtest/guards/backtest-guard.ts";
import { renderGuardBacktest } from "../../backtest/guards/render.ts";
import type { History } from "../../history/history.ts";
import { readConfig } from "../../home/config.ts";
import type { GuardsSettings } from "../../home/settings/guards.ts";
import { rememberSettings } from "../../hooks/compiled/compile-index.ts";
import { GUARD_NAMES, type GuardName, SETTINGS_KEYS } from "../../policy/guards/names.ts";
import { findProject } from "../../projects/find-project.ts";
import { findSkill } from "../../projects/skills.ts";
import { readHistory } from "../../scan/derive/current.ts";
import { hooksStatus } from "../../setup/hooks/status.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { addSkillRules, type Pair, switchGuard } from "../../setup/switch-guard.ts";
import { UsageError } from "../../text/user-error.ts";
import type { Context, Register } from "../context.ts";

interface EnableOptions {
  route?: Pair[];
  require?: Pair[];
  suggested?: boolean;
  json?: boolean;
}

const SUMMARIES: Record<GuardName, string> = {
  "send-gate": "pushes, posts and messages need your order",
  "delete-guard": "deleting recent or protected files needs your order",
  "go-gate": 'large changes wait for your "go"',
  "skill-router": "your own phrases attach a skill",
  "cheap-fanout": "read-only sub-agents go to a smaller model",
};

export const register: Register = (program, context) => {
  const { store, print, printJson } = context;
  const guards = program.command("guards").description("turn the built-in guards on and off");

  guards
    .command("list", { isDefault: true })
    .description("the guards, and which are on")
    .option("--json", "print JSON")
    .action(({ json }: { json?: boolean }) => {
      const settings = readConfig(store).guards;
      const rows = GUARD_NAMES.map((name) => ({ name, summary: SUMMARIES[name], ...settings[SETTINGS_KEYS[name]] }));
      if (json) return printJson(rows);
      for (const { name, enabled, summary } of rows) print(`${name.padEnd(14)}${enabled ? "on " : "off"}  ${summary}`);
      print("\nSee what one would have done: toldyou backtest --guard NAME");
    });

  guards
    .command("enable")
    .description("turn a guard on, and show what it would have done so far")
    .argument("<name>", GUARD_NAMES.join(", "), parseGuardName)
    .option("--route <skill=phrase>", "skill-router: attach this skill on this phrase", pairs("--route SKILL=PHRASE"))
    .option(
      "--require <project=skill>",
      "skill-router: need this skill before any edit",
      pairs("--require PROJECT=SKILL"),
    )
    .option("--suggested", "skill-router: add the phrases that the history suggests")
    .option("--json", "print JSON")
    .action((name: GuardName, options: EnableOptions) => enable(context, name, options));

  guards
    .command("disable")
    .description("turn a guard off, and keep its settings")
    .argument("<name>", GUARD_NAMES.join(", "), parseGuardName)
    .option("--json", "print JSON")
    .action((name: GuardName, { json }: { json?: boolean }) => {
      switchGuard(store, name, false);
      rememberSettings(store);
      if (json) printJson({ name, enabled: false });
      else print(`${name} is off.`);
    });
};

function pairs(usage: string) {
  return (text: string, earlier: Pair[] = []): Pair[] => {
    const [key = "", ...rest] = text.split("=").map((part) => part.trim());
    if (!key || !rest.join("")) throw new UsageError(`cannot read "${text}".\nWrite it as ${usage}.`);
    return [...earlier, [key, rest.join("=")]];
  };
}

async function enable(context: Context, name: GuardName, options: EnableOptions): Promise<void> {
  const { store, print, printJson, note, columns } = context;
  const { route = [], require: required = [], suggested, json } = options;
  if (name !== "skill-router" && (route.length > 0 || required.length > 0 || suggested)) {
    throw new UsageError(`${name} takes no --route, --require or --suggested.\nThose are for skill-router.`);
  }
  const read = <Result>(work: (history: History, settings: GuardsSettings) => Promise<Result>) =>
    readHistory(store, (history) => work(history, readConfig(store).guards), { onWait: note });
  const phrases = suggested ? await read(newPhrases) : [];
  const routes = [...route, ...phrases.map(({ skill, phrase }): Pair => [skill, phrase])];
  if (routes.length > 0 || required.length > 0) addSkillRules(store, routes, required);
  const backtest = existsSync(store.history)
    ? await read((history, settings) => backtestGuard(history, name, settings))
    : null;
  const settings = switchGuard(store, name, true);
  rememberSettings(store);
  const shown = backtest
    ? renderGuardBacktest(backtest, columns)
    : "There is no history to try it on. Run: toldyou scan";
  if (json) printJson({ name, enabled: true, backtest });
  else print(`${shown}\n\n${name} is on. To undo: toldyou guards disable ${name}`);
  warnIfIdle(context, name, settings);
}

function warnIfIdle({ host, store, note }: Context, name: GuardName, { skillRouter }: GuardsSettings): void {
  if (name === "skill-router") {
    const skills = new Set([...Object.keys(skillRouter.routes), ...Object.values(skillRouter.required)]);
    const { top } = findProject(host.cwd);
    const missing = [...skills].filter((skill) => !findSkill(skill, top, host));
    if (skills.size === 0) note("Its table is empty. Add a phrase with --route SKILL=PHRASE.");
    if (missing.length > 0) note(`No SKILL.md was found from this folder for: ${missing.join(", ")}.`);
  }
  const { off, agents } = hooksStatus({ host, store, program: thisProgram() });
  if (!agents.some(({ installed }) => installed)) note("Guards run in the hooks. Run: toldyou hooks install");
  else if (off) note("The hooks are switched off, so no guard runs. See: toldyou hooks status");
}
