// The projects of the history, kept in a small file so that lessons and hooks can do without the database.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { isEqual } from "es-toolkit";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { PRIVATE_FILE, type Store } from "../home/home.ts";

const PROJECTS_VERSION = 1;

export interface KnownProject {
  key: string;
  /** What people type and see. */
  name: string;
  /** Every other id that it has or had: remotes, folders and former names. */
  aliases: string[];
}

const fileSchema = z.object({
  version: z.literal(PROJECTS_VERSION),
  projects: z.array(z.object({ key: z.string(), name: z.string(), aliases: z.array(z.string()) })),
});

const fileOf = (store: Store) => join(store.state, "projects.json");

// The checksum is there because a wrong letter in a remote would still parse, and move a guard off its project.
function textOf(projects: KnownProject[]): string {
  const listed = projects.map(({ key, name, aliases }) => ({ key, name, aliases }));
  return JSON.stringify({ version: PROJECTS_VERSION, checksum: crc32(JSON.stringify(listed)), projects: listed });
}

function verifiedProjects(store: Store): KnownProject[] | undefined {
  try {
    const text = readFileSync(fileOf(store), "utf8");
    const { projects } = fileSchema.parse(JSON.parse(text));
    return text === textOf(projects) ? projects : undefined;
  } catch {
    return undefined;
  }
}

/** In the order in which they were first seen. None if the file is damaged: the next scan replaces it. */
export function readProjects(store: Store): KnownProject[] {
  return verifiedProjects(store) ?? [];
}

export function areProjectsDamaged(store: Store): boolean {
  return existsSync(fileOf(store)) && !verifiedProjects(store);
}

/** An unchanged file is left alone, because a change makes the hooks compile their index again. */
export function writeProjects(store: Store, projects: KnownProject[]): void {
  if (isEqual(projects, verifiedProjects(store))) return;
  writeFileAtomic.sync(fileOf(store), textOf(projects), { mode: PRIVATE_FILE });
}
