import { type Config, defaultConfig, readConfig } from "../../home/config.ts";
import type { Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { compileCheck } from "../../policy/checks/compile-check.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { SETTINGS_KEYS } from "../../policy/guards/names.ts";
import { parseObject } from "../../text/parse-object.ts";
import { messageOf } from "../../text/user-error.ts";
import { hookFile, readVerified, writeVerified } from "../state/files.ts";
import {
  type Header,
  type HookSettings,
  INDEX_VERSION,
  type Index,
  type IndexedLesson,
  indexBytes,
  indexFile,
  parseIndex,
  type Sections,
} from "./index-file.ts";
import { salvageLessons } from "./salvage-lessons.ts";

export function compileIndex(store: Store, fingerprint: string, previous: Index | undefined): [Index, bytes: Buffer] {
  const config = compileSettings(store);
  const journal = salvageLessons(store, previous);
  const { lessons, decided, trustsTeams } = journal;
  const faults = [...config.faults, ...journal.faults];
  return indexOf({ fingerprint, settings: config.settings, faults, trustsTeams }, lessons, decided);
}

export function indexOf(
  facts: Omit<Header, "v" | "lessonCount">,
  lessons: IndexedLesson[],
  decided: string[],
): [Index, bytes: Buffer] {
  const faults = [...facts.faults];
  const sections: Sections = {
    start: [],
    prompt: [],
    guard: [],
    call: [],
    failure: [],
    checks: [],
    command: [],
    file: [],
    decided,
  };
  for (const [position, lesson] of lessons.entries()) {
    try {
      addRows(sections, lesson, position);
    } catch (error) {
      faults.push(
        `The ${lesson.type} ${lesson.id} is not in force: ${messageOf(error)}. Mend it with: toldyou lessons edit`,
      );
    }
  }
  const header = { v: INDEX_VERSION, ...facts, lessonCount: lessons.length, faults };
  const bytes = indexBytes(header, sections, lessons);
  const index = parseIndex(bytes);
  if (!index) throw new Error("the compiled index cannot be read back");
  return [index, bytes];
}

export function rebuildIndex(store: Store, fingerprint: string, previous: Index | undefined): Index {
  const [index, bytes] = compileIndex(store, fingerprint, previous);
  try {
    writeVerified(indexFile(store), bytes);
    rememberSettings(store);
  } catch {
    // On a full or read-only disk every hook compiles it anew, and the guards still hold.
  }
  return index;
}

/** Keeps the settings for the hooks to use while the config cannot be read. Throws if it cannot be read now. */
export function rememberSettings(store: Store): void {
  writeVerified(lastGoodFile(store), Buffer.from(JSON.stringify(hookSettings(readConfig(store)))));
}

function lastGoodFile(store: Store): string {
  return hookFile(store, "last-good-settings");
}

function hookSettings({ hooks, guards, scan }: Config): HookSettings {
  return { hooks, guards, autoIntervalHours: scan.autoIntervalHours };
}

function compileSettings(store: Store): { settings: HookSettings; faults: string[] } {
  try {
    return { settings: hookSettings(readConfig(store)), faults: [] };
  } catch (error) {
    const lastGood = parseObject<HookSettings>(readVerified(lastGoodFile(store))?.toString() ?? "");
    const meanwhile = lastGood ? "the hooks keep the settings that they had" : "every guard that it names is on";
    const [cause] = messageOf(error).split("\n");
    return {
      settings: lastGood ?? withNamedGuardsOn(store),
      faults: [`${cause}. Until the config is mended, ${meanwhile}.`],
    };
  }
}

function withNamedGuardsOn(store: Store): HookSettings {
  const settings = structuredClone(hookSettings(defaultConfig()));
  try {
    const text = readText(store.config) ?? "";
    for (const key of Object.values(SETTINGS_KEYS)) settings.guards[key].enabled = text.includes(key);
  } catch {
    // A file that cannot be opened names none.
  }
  return settings;
}

function addRows(sections: Sections, lesson: IndexedLesson, position: number): void {
  const { id, type, check, triggers } = lesson;
  if (type === "check") {
    if (check) sections.checks.push({ position, id, ...compileCheck(check, triggers) });
    return;
  }
  const { commands, paths, tools, errors, keywords, uncommon } = compileMatcher(lesson);
  if (type === "protocol") sections.start.push({ position });
  if (keywords.length > 0) sections.prompt.push({ position, keywords, uncommon });
  if (errors.length > 0) sections.failure.push({ position, errors });
  if (commands.length + paths.length + tools.length > 0) {
    const kind = commands.length > 0 === paths.length > 0 ? "call" : commands.length > 0 ? "command" : "file";
    sections[type === "guard" ? "guard" : kind].push({ position, commands, paths, tools });
  }
}
