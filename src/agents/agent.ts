// The hook's bundle holds every agent's file, so they import nothing that is slow to load.
import { join } from "node:path";
import type { Host } from "../home/home.ts";

/** The names under which toldyou knows the tools of every agent. */
export const TOOLS = [
  "shell",
  "read",
  "write",
  "edit",
  "search",
  "web",
  "agent",
  "skill",
  "ask",
  "plan",
  "todo",
  "status",
] as const;

export type UserHost = Pick<Host, "env" | "userHome">;

/** Reads one of an agent's settings files. It is passed in, to keep its parser out of the hook's bundle. */
export type ReadSettings = (file: string) => Record<string, unknown>;

/** After how many idle days an agent deletes a transcript, and the setting that says so. */
export interface Retention {
  days: number;
  setting: string;
}

/** The files of a checkout that an agent is given at the start of every session. */
export interface InstructionFiles {
  /** From the checkout's top. Of each inner list, it reads the first that exists. */
  files: string[][];
  /** A folder of further files, at any depth. Their front matter can keep them for some tasks only. */
  rulesFolder?: { path: string; extension: string; isAlwaysRead(frontMatter: string): boolean };
  /** Through how many files in a row it follows `@path`. */
  importHops?: number;
  /** Where it stops reading a file. `read` gives a settings file's text, or "". */
  maxBytes?(host: UserHost, read: (file: string) => string): number;
}

/** Where toldyou's hooks go. */
export interface HookPlace {
  /** From the agent's home. */
  file: string;
  /** Each with its matcher, if it needs one. */
  events: [event: string, matcher?: string][];
  /** Those that only checks need. Without them, every other lesson still works. */
  checkEvents: [event: string, matcher?: string][];
  /** How the file is laid out: hooks in groups, hooks in flat lists, or a plugin's code. */
  layout: "groups" | "flat" | "plugin";
  /** Whether the agent reads a file that has comments. */
  comments?: true;
  timeoutInMs?: true;
  /** Whether it takes a hook that cannot be started for a denial. */
  failsClosed?: true;
}

/** The folders whose sub-folders an agent offers as skills. */
export interface SkillPlaces {
  personal(host: UserHost): string[];
  /** From a project's folder. */
  project: string[];
  /** Whether it also finds skills that are grouped in further folders. */
  nested?: boolean;
  /** Those that the agent or a plugin installs and updates. `list` gives the names in a folder. */
  managed?(host: UserHost, list: (folder: string) => string[], readSettings: ReadSettings): ManagedSkills[];
}

export interface ManagedSkills {
  folder: string;
  /** Absent for the agent's own. */
  plugin?: string;
}

/** What toldyou knows of one agent, apart from the formats of its transcripts and hook payloads. */
export interface Agent {
  /** As in `--agent`, the history and a lesson's scope. */
  name: string;
  /** As its makers write it. */
  title: string;
  /** The environment variables that move its folders. */
  overrides: string[];
  /** Where it keeps the user's settings. */
  home(host: UserHost): string;
  /** The paths of its transcripts and databases that are not JSON lines. A glob would miss one with a line break. */
  otherFormats?: RegExp[];
  transcriptFolders(host: UserHost, readSettings: ReadSettings): string[];
  /** Single files that hold many sessions: databases and lists of prompts. `list` gives the names in a folder. */
  otherSources?(host: UserHost, list: (folder: string) => string[]): string[];
  /** Absent or undefined if it keeps its transcripts. */
  retention?(host: UserHost, readSettings: ReadSettings): Retention | undefined;
  instructions?: InstructionFiles;
  hooks?: HookPlace;
  skills: SkillPlaces;
  /** Its own names for each tool, separated by spaces. Case does not matter. */
  tools: Partial<Record<(typeof TOOLS)[number], string>>;
}

/** A path as an agent's settings give it, where no shell has expanded a leading `~`. */
export function expandHome(path: string, { userHome }: UserHost): string {
  return /^~(?:$|[/\\])/.test(path) ? join(userHome, path.slice(1)) : path;
}
