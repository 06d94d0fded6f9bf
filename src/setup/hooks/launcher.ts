import { join } from "node:path";
import { quote } from "shlex";
import writeFileAtomic from "write-file-atomic";
import { createStore, type Host, type Store } from "../../home/home.ts";
import type { HookAgent } from "../../hooks/agents.ts";
import { normalFolder } from "../../projects/folder-name.ts";
import { UserError } from "../../text/user-error.ts";

const PRIVATE_PROGRAM = 0o700;
// Where npx, pnpm dlx, yarn dlx and bunx unpack a package.
const TEMPORARY_CACHE = /\/(?:_npx|dlx|dlx-\d+|bunx-[^/]+)\//;

/** The files that run this copy of toldyou. */
export interface Program {
  node: string;
  bin: string;
  piExtension: string;
}

export interface Installation {
  host: Host;
  store: Store;
  program: Program;
}

/**
 * The agents call a script in the store, and it names Node and the package. Those paths change with upgrades, and
 * Codex stops trusting a hook whose command has changed.
 */
export function launcherFile(store: Store): string {
  return join(store.folder, "run-toldyou");
}

export function hookArguments({ host, store, program }: Installation, agent: HookAgent): string[] {
  const launcher = host.platform === "win32" ? ["node", normalFolder(program.bin)] : [launcherFile(store)];
  return [...launcher, "hook", agent];
}

export function hookCommand(installation: Installation, agent: HookAgent): string {
  // On Windows an agent may use cmd, PowerShell or Git Bash, and only this spelling suits all three.
  if (installation.host.platform === "win32") return `node "${normalFolder(installation.program.bin)}" hook ${agent}`;
  return `'${launcherFile(installation.store).replaceAll("'", String.raw`'\''`)}' hook ${agent}`;
}

export function isHookCommand(command: unknown): boolean {
  return typeof command === "string" && /toldyou(?:\.js)?["']? hook (?:claude-code|codex)$/.test(command);
}

export function launcherScript({ store, program }: Installation): string {
  return `#!/bin/sh
# The agents' hooks run this. \`toldyou hooks install\` writes it.
export TOLDYOU_HOME=${quote(store.folder)}
node=${quote(program.node)}
bin=${quote(program.bin)}
[ -f "$bin" ] || exec toldyou "$@"
[ -x "$node" ] || node=node
exec "$node" "$bin" "$@"
`;
}

export function writeLauncher(installation: Installation): void {
  const { host, store, program } = installation;
  if (TEMPORARY_CACHE.test(normalFolder(program.bin))) {
    throw new UserError(
      "This toldyou runs from a package runner's temporary cache, which can be cleared at any time.\n" +
        "Install it with npm install -g, then run this again.",
    );
  }
  if (host.platform === "win32") return;
  createStore(store);
  writeFileAtomic.sync(launcherFile(store), launcherScript(installation), { mode: PRIVATE_PROGRAM });
}
