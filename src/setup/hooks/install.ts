import { existsSync, readFileSync, rmSync } from "node:fs";
import { PRIVATE_FILE } from "../../home/home.ts";
import { isLink, writeUserFile } from "../../home/write-user-file.ts";
import type { HookAgent } from "../../hooks/agents.ts";
import { hookFile, writePrivate } from "../../hooks/state/files.ts";
import { shortId } from "../../text/short-id.ts";
import { messageOf, UserError } from "../../text/user-error.ts";
import { hookArguments, type Installation, writeLauncher } from "../launcher/launcher.ts";
import { withValue } from "./edit-json.ts";
import { parseSettings, withHooks } from "./settings-text.ts";
import { hookEntries, hooksFile, TARGETS } from "./targets.ts";

const EXTENSION_HEADER = "// Written by `toldyou hooks install`, and removed by `toldyou hooks uninstall`.\n";
/** What is left where the plugin is a link. The agents report one that exports nothing. */
export function emptyPlugin(agent: HookAgent): string {
  const nothing = agent === "pi" ? "() => {}" : '{ id: "toldyou", server: async () => ({}), setup() {} }';
  return `${EXTENSION_HEADER}export default ${nothing};\n`;
}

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
      // A link is the person's, even if install made the file that it now leads to.
      const linked = isLink(hooksFile(installation.host, agent));
      const { layout, comments } = TARGETS[agent].hooks;
      if (layout === "plugin" && !text.startsWith(EXTENSION_HEADER)) return text;
      if (layout === "plugin") return linked ? emptyPlugin(agent) : undefined;
      const rest = withHooks(text, [], comments);
      const isBare = /^\s*\{\s*(?:"version": 1\s*)?\}\s*$/.test(rest);
      if (madeByInstall && !linked && isBare) return undefined;
      // A flat file must have its table of hooks.
      return layout === "flat" && rest !== text && !parseSettings(rest, comments).hooks
        ? withValue(rest, ["hooks"], {})
        : rest;
    }),
  );
}

/** What an agent's file holds once the hooks are in it. */
export function installedText(installation: Installation, agent: HookAgent, text: string | undefined): string {
  const { layout, comments } = TARGETS[agent].hooks;
  if (layout !== "plugin") return withHooks(text ?? "", hookEntries(installation, agent), comments);
  if (text?.trim() && !text.startsWith(EXTENSION_HEADER)) throw new UserError("toldyou did not write it");
  // A copy, not an import: Pi does not start if an extension fails to load, as one would once toldyou is removed.
  const { piExtension, opencodePlugin } = installation.program;
  const source = readFileSync(agent === "pi" ? piExtension : opencodePlugin, "utf8");
  const command = JSON.stringify(hookArguments(installation, agent));
  const exported = agent === "pi" ? `(pi) => connect(pi, ${command})` : `plugin(${command})`;
  return `${EXTENSION_HEADER}${source}export default ${exported};\n`;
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
    if (after === undefined) for (const path of [file, madeByInstall]) rmSync(path, { force: true });
    else {
      if (before === undefined) writePrivate(madeByInstall, "");
      writeUserFile(file, after, PRIVATE_FILE);
    }
    return { agent, file, result: "changed" };
  } catch (error) {
    return { agent, file, result: "refused", reason: messageOf(error) };
  }
}
