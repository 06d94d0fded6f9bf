// The lessons and settings as a hook needs them. It is a cache of the journal and the config, kept as lines of JSON so
// that a hook parses only the triggers for its own event, and only the lessons that match.
import { memoize } from "es-toolkit";
import type { Store } from "../../home/home.ts";
import type { GuardsSettings } from "../../home/settings/guards.ts";
import type { HooksSettings } from "../../home/settings/hooks.ts";
import type { Rule } from "../../lessons/lesson.ts";
import type { CompiledCheck } from "../../policy/checks/progress.ts";
import type { Matcher } from "../../policy/matcher.ts";
import { parseObject } from "../../text/parse-object.ts";
import { hookFile, readVerified } from "../state/files.ts";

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
  /** The person has trusted a team's lesson. Until then, only a session's start looks for a team's file. */
  trustsTeams?: boolean;
  /** What in the team's file is not in force: it `waits` for the person's trust, or is faulty. */
  teamNews?: { key: string; waits: boolean }[];
}

/** Some triggers of the lesson at a position. */
export type Row<Kinds extends keyof Matcher = never> = Pick<Matcher, Kinds> & { position: number };

export interface Sections {
  start: Row[];
  prompt: Row<"keywords" | "uncommon">[];
  guard: Row<"commands" | "paths" | "tools">[];
  /** The other lessons on calls. Those with only commands, or only paths, are apart, so that most hooks parse one list. */
  call: Row<"commands" | "paths" | "tools">[];
  command: Row<"commands" | "paths" | "tools">[];
  file: Row<"commands" | "paths" | "tools">[];
  failure: Row<"errors">[];
  checks: (Row & CompiledCheck & { id: string })[];
  /** The candidates that were promoted or hidden. */
  decided: string[];
}

const SECTION_NAMES: (keyof Sections)[] = [
  "start",
  "prompt",
  "guard",
  "call",
  "failure",
  "decided",
  "checks",
  "command",
  "file",
];

export interface Index extends Header {
  section<Name extends keyof Sections>(name: Name): Sections[Name];
  lesson(position: number): IndexedLesson;
}

export function indexFile(store: Store): string {
  return hookFile(store, "index.jsonl");
}

export function indexBytes(header: Header, sections: Sections, lessons: IndexedLesson[]): Buffer {
  const body = [...SECTION_NAMES.map((name) => sections[name]), ...lessons].map((line) => `${JSON.stringify(line)}\n`);
  const lineEnds: number[] = [];
  for (const line of body) lineEnds.push((lineEnds.at(-1) ?? 0) + Buffer.byteLength(line));
  return Buffer.from(`${JSON.stringify({ ...header, lineEnds })}\n${body.join("")}`);
}

/** Undefined if it is of another version. */
export function parseIndex(bytes: Buffer): Index | undefined {
  const bodyStart = bytes.indexOf("\n") + 1;
  const body = bytes.subarray(bodyStart);
  const header = parseObject<Header & { lineEnds: number[] }>(bytes.toString("utf8", 0, bodyStart));
  if (header?.v !== INDEX_VERSION) return undefined;
  const line = (at: number) => JSON.parse(body.toString("utf8", header.lineEnds[at - 1], header.lineEnds[at]));
  // The index of an earlier release, whose guards hold until it is made again, has fewer sections.
  const sectionCount = header.lineEnds.length - header.lessonCount;
  const section = memoize((name: string) => {
    const at = SECTION_NAMES.indexOf(name as keyof Sections);
    return at < sectionCount ? line(at) : [];
  });
  return {
    ...header,
    section,
    lesson: (position) => line(sectionCount + position),
  };
}

export function readIndex(store: Store): Index | undefined {
  const bytes = readVerified(indexFile(store));
  return bytes && parseIndex(bytes);
}

export function allLessons(index: Index): IndexedLesson[] {
  return Array.from({ length: index.lessonCount }, (_, position) => index.lesson(position));
}
