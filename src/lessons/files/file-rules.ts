import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { InstructionFiles, UserHost } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { frontMatterOf } from "./markdown.ts";
import { type Statement, statementsOf } from "./statements.ts";

export const MAX_INSTRUCTION_FILE_BYTES = 256_000;
const MAX_FILES = 100;

export interface FileRule extends Statement {
  file: string;
  /** The agents that are given this file in every session, and whether each reads as far as this rule. */
  readBy: Record<string, boolean>;
}

/** Is told each path before it is looked at, whether or not it exists: the rules change only when one of these does. */
export type OnLook = (path: string) => void;

/** Every statement of the files that a checkout gives to these agents, or to any, at the start of each session. */
export function readFileRules(host: UserHost, top: string, agents?: string[], onLook: OnLook = () => {}): FileRule[] {
  const byFile = new Map<string, FileRule[]>();
  const rulesIn = (file: string) => {
    if (!byFile.has(file)) {
      const rules = statementsOf(textOf(file)).map((statement) => ({ ...statement, file, readBy: {} }));
      byFile.set(file, rules);
    }
    return byFile.get(file) ?? [];
  };
  for (const { name, instructions } of AGENTS) {
    if (!instructions || (agents && !agents.includes(name))) continue;
    const limit = readLimit(host, instructions, onLook);
    const hops = new Map(startingFiles(top, instructions, onLook).map((file) => [file, 0]));
    for (const [file, hop] of hops) {
      for (const rule of rulesIn(file)) {
        rule.readBy[name] = rule.endByte <= limit;
        if (hop >= (instructions.importHops ?? 0)) continue;
        for (const imported of importsOf(rule)) {
          // A file outside the checkout is read only once the person has allowed it.
          if (hops.has(imported) || hops.size >= MAX_FILES || !imported.startsWith(join(top, sep))) continue;
          if (look(imported, onLook)?.isFile()) hops.set(imported, hop + 1);
        }
      }
    }
  }
  return [...byFile.values()].flat();
}

/** How many bytes of an instruction file the agent reads. */
export function readLimit(host: UserHost, { maxBytes }: InstructionFiles, onLook: OnLook = () => {}): number {
  const readSettings = (file: string) => (look(file, onLook) ? textOf(file) : "");
  return maxBytes?.(host, readSettings) ?? Number.POSITIVE_INFINITY;
}

function startingFiles(top: string, { files, rulesFolder }: InstructionFiles, onLook: OnLook): string[] {
  const isFile = (path: string) => look(path, onLook)?.isFile();
  const named = files.flatMap((names) => names.map((name) => join(top, name)).find(isFile) ?? []);
  if (!rulesFolder) return named;
  const folders = [join(top, rulesFolder.path)];
  const found: string[] = [];
  for (const folder of folders) {
    if (!look(folder, onLook)?.isDirectory()) continue;
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.name.endsWith(rulesFolder.extension)) found.push(join(folder, entry.name));
    }
  }
  const isAlwaysRead = (file: string) =>
    isFile(file) && rulesFolder.isAlwaysRead(frontMatterOf(textOf(file).trimStart()));
  return [...named, ...found.sort().slice(0, MAX_FILES).filter(isAlwaysRead)];
}

function importsOf({ file, text }: FileRule): string[] {
  const mentions = text.replace(/`[^`]*`/g, "_").matchAll(/(?<!\S)@(\S+\.md)(?!\S)/g);
  return Array.from(mentions, ([, path = ""]) => resolve(dirname(file), path));
}

function look(path: string, onLook: OnLook): Stats | undefined {
  onLook(path);
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** With its BOM, which counts towards an agent's limit. A file that is too large or cannot be read says nothing. */
function textOf(file: string): string {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= MAX_INSTRUCTION_FILE_BYTES ? readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}
