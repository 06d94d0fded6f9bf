// Where skills are on disk. The hooks load this file.
import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { expandHome } from "../agents/agent.ts";
import { AGENTS } from "../agents/agents.ts";
import type { Host } from "../home/home.ts";
import { readText } from "../home/read-text.ts";

export const SKILL_FILE = "SKILL.md";
const MAX_DEPTH = 4;

/** The names in a folder, sorted. None if it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

/**
 * Where the skills of a folder are parked. It lies beside the folder, so a move is one rename that no crash can leave
 * half done, relative links keep their depth, and deleting the store takes no skill with it.
 */
export function libraryOf(folder: string): string {
  return `${realPath(folder)}-parked`;
}

/** The skills in a folder, as paths from it. In a library every link is one, even while its target is parked too. */
export function skillsIn(folder: string, { nested = true, isLibrary = false } = {}): string[] {
  const walk = (from: string, depth: number): string[] =>
    namesIn(join(folder, from)).flatMap((name) => {
      if (name.startsWith(".") || name === "node_modules") return [];
      const path = join(from, name);
      if (existsSync(join(folder, path, SKILL_FILE)) || (isLibrary && isLink(join(folder, path)))) return path;
      return depth > 1 ? walk(path, depth - 1) : [];
    });
  return walk("", nested ? MAX_DEPTH : 1);
}

/** A parked skill's file. A link to a skill beside it still means the folder that it came from. */
export function parkedFile(folder: string, path: string): string {
  const entry = join(libraryOf(folder), path);
  const isAdrift = isLink(entry) && !existsSync(entry);
  return join(isAdrift ? resolve(realPath(folder), dirname(path), readlinkSync(entry)) : entry, SKILL_FILE);
}

/** A skill, parked or not, by its name or by the path of a Markdown file: absolute, from `~`, or from the project's top. */
export function findSkill(name: string, top: string, host: Host): { path: string; text: string } | undefined {
  const folders = new Set([
    ...AGENTS.flatMap(({ skills }) => skills.project.map((folder) => join(top, folder))),
    ...AGENTS.flatMap(({ skills }) => skills.personal(host)),
  ]);
  const paths = name.endsWith(".md")
    ? filesAt(resolve(top, expandHome(name, host)), folders)
    : filesNamed(name, folders);
  for (const path of paths) {
    const text = readText(path);
    if (text !== undefined) return { path, text };
  }
  return undefined;
}

function* filesAt(file: string, folders: Set<string>): Iterable<string> {
  yield file;
  for (const folder of folders)
    if (file.startsWith(folder + sep)) yield join(libraryOf(folder), relative(folder, file));
}

function* filesNamed(name: string, folders: Set<string>): Iterable<string> {
  const isNamed = (path: string) => basename(path) === name;
  for (const folder of folders) yield join(folder, name, SKILL_FILE);
  for (const folder of folders) {
    for (const path of skillsIn(libraryOf(folder), { isLibrary: true }).filter(isNamed))
      yield* filesAt(parkedFile(folder, path), folders);
  }
  for (const folder of folders)
    for (const path of skillsIn(folder).filter(isNamed)) yield join(folder, path, SKILL_FILE);
}
