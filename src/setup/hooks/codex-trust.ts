import { hash } from "node:crypto";
import { dirname, join } from "node:path";
import { readText } from "../../home/read-text.ts";
import type { FoundHook } from "./settings-text.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;

/** The table of config.toml in which Codex records a person's approval of a hook, and what it records there. */
export function approvalOf(hooksFile: string, found: FoundHook): { key: string; digest: string } {
  const { matcher, groupIndex, hookIndex, hook } = found;
  const event = found.event.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
  const { async = false, command, timeout = DEFAULT_TIMEOUT_SECONDS, type } = hook;
  const identity = { event_name: event, hooks: [{ async, command, timeout, type }], matcher };
  const digest = `sha256:${hash("sha256", JSON.stringify(identity))}`;
  return { key: `${hooksFile}:${event}:${groupIndex}:${hookIndex}`, digest };
}

/** The hooks that Codex skips, because nobody has approved them or they are switched off. It only reads. */
export function unapproved(hooksFile: string, hooks: FoundHook[]): FoundHook[] {
  const tables = (readText(join(dirname(hooksFile), "config.toml")) ?? "").split(/^[ \t]*\[/m);
  return hooks.filter((found) => {
    const { key, digest } = approvalOf(hooksFile, found);
    // The folder may be spelled otherwise there, through a link or with escapes.
    const position = key.slice(dirname(hooksFile).length + 1);
    const approves = (table: string) => table.includes(position) && table.includes(digest);
    return !tables.some((table) => approves(table) && !/^\s*enabled\s*=\s*false/m.test(table));
  });
}
