// The projects of the history, kept in a small file so that lessons and hooks can do without the database.
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { parseObject } from "../text/parse-object.ts";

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

/** In the order in which they were first seen. The next scan replaces a file that cannot be read. */
export function readProjects(store: Store): KnownProject[] {
  return fileSchema.safeParse(parseObject(readText(fileOf(store)) ?? "")).data?.projects ?? [];
}

/** An unchanged file is left alone, because a change makes the hooks compile their index again. */
export function writeProjects(store: Store, projects: KnownProject[]): void {
  const text = JSON.stringify({ version: PROJECTS_VERSION, projects });
  if (text !== readText(fileOf(store))) writeFileAtomic.sync(fileOf(store), text, { mode: PRIVATE_FILE });
}
