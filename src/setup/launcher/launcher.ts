import { spawnSync } from "node:child_process";
import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { split } from "shlex";
import writeFileAtomic from "write-file-atomic";
import { createStore, type Host, type Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { normalFolder } from "../../projects/folder-name.ts";
import { UserError } from "../../text/user-error.ts";
import { LAUNCHER_MARK, nodeLauncher, shellLauncher } from "./scripts.ts";

const TRIAL_TIMEOUT_MS = 10_000;
const PRIVATE_PROGRAM = 0o700;
// Where npx, pnpm dlx, yarn dlx and bunx unpack a package.
const TEMPORARY_CACHE = /\/(?:_npx|dlx|dlx-\d+|bunx-[^/]+)\//;
const HOOK_COMMAND = new RegExp(
  String.raw`toldyou(?:\.c?js)?["']? hook (?:${HOOK_AGENTS.join("|")})(?: 2>/dev/null \|\| true| 2>\$null; exit 0)?$`,
);

/** The files that run this copy of toldyou. */
export interface Program {
  node: string;
  bin: string;
  piExtension: string;
  opencodePlugin: string;
}

export interface Installation {
  host: Host;
  store: Store;
  program: Program;
}

/**
 * The agents and schedulers call a script in the store, and it finds Node and the package. Those paths change with
 * upgrades, and Codex stops trusting a hook whose command has changed.
 */
export function launcherFile({ host, store }: { host: Pick<Host, "platform">; store: Store }): string {
  return join(store.folder, host.platform === "win32" ? "run-toldyou.cjs" : "run-toldyou");
}

export function hookArguments(installation: Installation, agent: HookAgent): string[] {
  return [...(installation.host.platform === "win32" ? ["node"] : []), launcherFile(installation), "hook", agent];
}

/** The call of the launcher and nothing else, as release 0.1 installed it. */
export function bareCommand(installation: Installation, agent: HookAgent): string {
  return `${installation.host.platform === "win32" ? "node " : ""}${quotedLauncher(installation)} hook ${agent}`;
}

/**
 * It exits with 0 in silence once the store, and the launcher in it, has been removed. With `neverFails`, it does so
 * after any other fault too.
 */
export function hookCommand(installation: Installation, agent: HookAgent, neverFails = false): string {
  const [bare, launcher] = [bareCommand(installation, agent), quotedLauncher(installation)];
  if (installation.host.platform !== "win32") {
    return neverFails ? `${bare} 2>/dev/null || true` : `[ ! -e ${launcher} ] || exec ${bare}`;
  }
  // The agents that must never fail use PowerShell. The others may use cmd or Git Bash too, so Node does the test.
  if (neverFails) return `${bare} 2>$null; exit 0`;
  return `node -e "if (fs.existsSync(process.argv[1])) require(process.argv[1])" ${launcher} hook ${agent}`;
}

function quotedLauncher(installation: Installation): string {
  const launcher = launcherFile(installation);
  // Only this spelling suits all three shells of Windows.
  if (installation.host.platform === "win32") return `"${normalFolder(launcher)}"`;
  return `'${launcher.replaceAll("'", String.raw`'\''`)}'`;
}

export function isHookCommand(command: unknown): boolean {
  return typeof command === "string" && HOOK_COMMAND.test(command);
}

export function writeLauncher(installation: Installation): void {
  const { host, store, program } = installation;
  if (TEMPORARY_CACHE.test(normalFolder(program.bin))) {
    throw new UserError(
      "This toldyou runs from a package runner's temporary cache, which can be cleared at any time.\n" +
        "Install it with npm install -g, then run this again.",
    );
  }
  const toldGone = join(store.state, "told-gone");
  const paths = { store: store.folder, node: lastingPath(program.node), bin: program.bin, toldGone };
  createStore(store);
  const script = host.platform === "win32" ? nodeLauncher(paths) : shellLauncher(paths);
  writeFileAtomic.sync(launcherFile(installation), script, { mode: PRIVATE_PROGRAM });
  rmSync(toldGone, { force: true });
}

/** Homebrew keeps an old Node for a while, but upgrades the libraries that it needs. Its `opt` link follows upgrades. */
function lastingPath(node: string): string {
  const linked = node.replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/");
  return existsSync(linked) ? linked : node;
}

/** Points an installed launcher at this program, if an earlier release wrote it or what it names is gone. */
export function refreshLauncher(installation: Installation): void {
  try {
    const script = readText(launcherFile(installation));
    if (script === undefined) return;
    const { node = process.execPath, bin = "" } = namedIn(script);
    if (!script.includes(LAUNCHER_MARK) || !existsSync(node) || !existsSync(bin)) writeLauncher(installation);
  } catch {
    // The work in hand goes on, and `doctor` reports a launcher that does not run.
  }
}

/** Why the launcher would not run this copy of toldyou, as a sentence. */
export function launcherFault(installation: Installation): string | undefined {
  const { host, program } = installation;
  const file = launcherFile(installation);
  const script = readText(file);
  if (script === undefined) return `${file} is missing.`;
  const { node = program.node, bin = "" } = namedIn(script);
  const windows = host.platform === "win32";
  const isRunnable = windows || (statSync(file).mode & PRIVATE_PROGRAM) === PRIVATE_PROGRAM;
  if (existsSync(bin) && bin !== program.bin) return `${file} runs another copy of toldyou.`;
  if (isRunnable && existsSync(node) && existsSync(bin)) return undefined;
  // Tried as a scheduler runs it, without the person's PATH.
  const options = { env: { HOME: host.userHome, PATH: "/usr/bin:/bin" }, timeout: TRIAL_TIMEOUT_MS };
  const trial = windows ? spawnSync(program.node, [file, "--version"]) : spawnSync(file, ["--version"], options);
  return trial.status === 0 ? undefined : `${file} no longer starts toldyou.`;
}

function namedIn(script: string): { node?: string; bin?: string } {
  const value = (name: string) => new RegExp(`^(?:const )?${name} ?= ?(.*?);?$`, "m").exec(script)?.[1];
  try {
    if (script.startsWith("//")) return { bin: JSON.parse(value("bin") ?? "") };
    return { node: split(value("node") ?? "")[0], bin: split(value("bin") ?? "")[0] };
  } catch {
    return {};
  }
}
