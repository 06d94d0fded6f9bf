// The lessons and settings as a hook needs them. It is a cache of the journal and the config, kept as lines of JSON so
// that a hook parses only the triggers for its own event, and only the lessons that match.
import { readFileSync, statSync } from "node:fs";
import type { Store } from "../../home/home.ts";
import type { GuardsSettings } from "../../home/settings/guards.ts";
import type { HooksSettings } from "../../home/settings/hooks.ts";
import type { Rule } from "../../lessons/lesson.ts";
import type { Matcher } from "../../policy/matcher.ts";
import { parseObject } from "../../text/parse-object.ts";
import { codeOf } from "../../text/user-error.ts";
import { hookFile } from "../state/files.ts";

export const INDEX_VERSION = 1;

export interface IndexedLesson extends Rule {
  id: string;
}

export interface HookSettings {
  hooks: HooksSettings;
  guards: GuardsSettings;
  autoIntervalHours: number;
}

export interface Header {
  v: number;
  /** Of the files that it was made from, and of the program that made it. */
  fingerprint: string;
  lessonCount: number;
  settings: HookSettings;
  /** What could not be read, for the person. */
  faults: string[];
}

/** Some triggers of the lesson at a position. */
export type Row<Kinds extends keyof Matcher = never> = Pick<Matcher, Kinds> & { position: number };

export interface Sections {
  start: Row[];
  prompt: Row<"keywords" | "uncommon">[];
  guard: Row<"commands" | "paths" | "tools">[];
  call: Row<"commands" | "paths" | "tools">[];
  failure: Row<"errors">[];
  /** The candidates that were promoted or hidden. */
  decided: string[];
}

const SECTION_NAMES: (keyof Sections)[] = ["start", "prompt", "guard", "call", "failure", "decided"];
const FIRST_LESSON_LINE = 1 + SECTION_NAMES.length;

export interface Index extends Header {
  section<Name extends keyof Sections>(name: Name): Sections[Name];
  lesson(position: number): IndexedLesson;
}

export function indexFile(store: Store): string {
  return hookFile(store, "index.jsonl");
}

export function indexText(header: Header, sections: Sections, lessons: IndexedLesson[]): string {
  const lines = [header, ...SECTION_NAMES.map((name) => sections[name]), ...lessons];
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

/** Undefined if it is cut short, or of another version. */
export function parseIndex(text: string): Index | undefined {
  const lines = text.split("\n");
  const header = parseObject<Header>(lines[0] ?? "");
  if (header?.v !== INDEX_VERSION || lines.length !== FIRST_LESSON_LINE + header.lessonCount + 1) return undefined;
  return {
    ...header,
    section: (name) => JSON.parse(lines[1 + SECTION_NAMES.indexOf(name)] ?? ""),
    lesson: (position) => JSON.parse(lines[FIRST_LESSON_LINE + position] ?? ""),
  };
}

export function readIndex(store: Store): Index | undefined {
  try {
    return parseIndex(readFileSync(indexFile(store), "utf8"));
  } catch {
    return undefined;
  }
}

export function allLessons(index: Index): IndexedLesson[] {
  return Array.from({ length: index.lessonCount }, (_, position) => index.lesson(position));
}

export function fingerprintOf(files: string[]): string {
  return files.map(versionOf).join(" ");
}

function versionOf(file: string): string {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    // Unlike the modification time, no tool can set the change time back.
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "absent";
  } catch (error) {
    return String(codeOf(error));
  }
}
