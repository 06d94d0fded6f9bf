import { accessSync, constants, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE } from "../../home/home.ts";
import type { HookAgent } from "../../hooks/agents.ts";
import { hookFile, writePrivate } from "../../hooks/state/files.ts";
import { shortId } from "../../text/short-id.ts";
import { messageOf, UserError } from "../../text/user-error.ts";
import { hookArguments, type Installation, writeLauncher } from "./launcher.ts";
import { parseSettings, withHooks } from "./settings-text.ts";
import { hookEntries, hooksFile } from "./targets.ts";

const EXTENSION_HEADER = "// Written by `toldyou hooks install`, and removed by `toldyou hooks uninstall`.\n";

export interface Outcome {
  agent: HookAgent;
  file: string;
  result: "changed" | "unchanged" | "refused";
  /** Why the file was left alone. */
  reason?: string;
}

export function installHooks(installation: Installation, agents: readonly HookAgent[]): Outcome[] {
  writeLauncher(installation);
  return agents.map((agent) => change(installation, agent, (text) => installedText(installation, agent, text)));
}

export function uninstallHooks(installation: Installation, agents: readonly HookAgent[]): Outcome[] {
  return agents.map((agent) =>
    change(installation, agent, (text, madeByInstall) => {
      if (text === undefined) return undefined;
      if (agent === "pi") return text.startsWith(EXTENSION_HEADER) ? undefined : text;
      const rest = withHooks(text, []);
      return madeByInstall && Object.keys(parseSettings(rest)).length === 0 ? undefined : rest;
    }),
  );
}

/** What an agent's file holds once the hooks are in it. */
export function installedText(installation: Installation, agent: HookAgent, text: string | undefined): string {
  if (agent !== "pi") return withHooks(text ?? "", hookEntries(installation, agent));
  if (text?.trim() && !text.startsWith(EXTENSION_HEADER)) throw new UserError("toldyou did not write it");
  // A copy, not an import: Pi does not start if an extension fails to load, as one would once toldyou is removed.
  const source = readFileSync(installation.program.piExtension, "utf8");
  const command = JSON.stringify(hookArguments(installation, agent));
  return `${EXTENSION_HEADER}${source}export default (pi) => connect(pi, ${command});\n`;
}

/** The file's text with its BOM, which an edit must keep. */
export function readWhole(file: string): string | undefined {
  return existsSync(file)
    ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file))
    : undefined;
}

type Rewrite = (text: string | undefined, madeByInstall: boolean) => string | undefined;

function change({ host, store }: Installation, agent: HookAgent, rewrite: Rewrite): Outcome {
  const file = hooksFile(host, agent);
  const madeByInstall = hookFile(store, "created", shortId(file));
  try {
    const before = readWhole(file);
    const after = rewrite(before, existsSync(madeByInstall));
    if (after === before) return { agent, file, result: "unchanged" };
    // Renaming over a file would ignore that its owner made it read-only.
    if (before !== undefined) accessSync(file, constants.W_OK);
    if (after === undefined) for (const path of [file, madeByInstall]) rmSync(path, { force: true });
    else if (before !== undefined) writeFileAtomic.sync(file, after);
    else {
      writePrivate(madeByInstall, "");
      mkdirSync(dirname(file), { recursive: true });
      writeFileAtomic.sync(file, after, { mode: PRIVATE_FILE });
    }
    return { agent, file, result: "changed" };
  } catch (error) {
    return { agent, file, result: "refused", reason: messageOf(error) };
  }
}
