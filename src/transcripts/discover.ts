import { readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { AGENTS } from "../agents/agents.ts";
import { agentSettings } from "../agents/settings.ts";
import type { Host } from "../home/home.ts";
import { codeOf, messageOf, UserError } from "../text/user-error.ts";
import { databaseExtent, isDatabaseName } from "./sqlite/database-file.ts";

export interface FoundFile {
  path: string;
  bytes: number;
  modifiedMs: number;
}

export interface Unreadable {
  path: string;
  reason: string;
}

export interface Discovery {
  files: FoundFile[];
  unreadable: Unreadable[];
}

const SKIPPED_FOLDERS = new Set(["node_modules", ".git"]);
/** JSON lines under any further ending: compressed, rotated or backed up. Not a writer's own working files. */
const LINES_NAME = /\.jsonl(?:\.(?!(?:tmp|lock|record)\b)[^/\\]+)?$/i;
const UNKNOWN_PACKING = /\.jsonl\.(?:xz|bz2|br|lz4|lzma|zip|7z)$/i;
const SPECSTORY_NAME = /[/\\]\.specstory[/\\]history[/\\][^/\\]+\.md$/i;
const NAMES = [LINES_NAME, SPECSTORY_NAME, ...AGENTS.flatMap(({ otherFormats }) => otherFormats ?? [])];
const isTranscriptName = (path: string) => NAMES.some((name) => name.test(path));

export function defaultFolders(host: Host): { agent: string; folder: string }[] {
  return AGENTS.flatMap(({ name, transcriptFolders }) =>
    transcriptFolders(host, agentSettings).map((folder) => ({ agent: name, folder: resolve(host.cwd, folder) })),
  );
}

/** The agents' databases and lists of prompts, whether or not they exist. */
export function otherSources(host: Host): { agent: string; file: string }[] {
  return AGENTS.flatMap(({ name, otherSources }) =>
    (otherSources?.(host, namesIn) ?? []).map((file) => ({ agent: name, file: resolve(host.cwd, file) })),
  );
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // A folder that cannot be entered is reported with the file that is looked for in it.
    return [];
  }
}

/** The files that may be transcripts: under `paths`, which must exist, or else in the agents' own folders. */
export function discover(host: Host, paths: string[]): Discovery {
  const given = paths.map((path) => resolve(host.cwd, path));
  given.forEach(checkExists);
  if (given.length > 0) return discoverIn(given);
  return discoverIn([
    ...defaultFolders(host).map(({ folder }) => folder),
    ...otherSources(host).map(({ file }) => file),
  ]);
}

function checkExists(path: string): void {
  try {
    statSync(path);
  } catch (error) {
    const cause =
      codeOf(error) === "ENOENT" ? `there is no file or folder ${path}` : `cannot read ${path} (${codeOf(error)})`;
    throw new UserError(`${cause}\nCheck the --path.`);
  }
}

/** A root that is a file is taken whatever its name. One that does not exist holds nothing. */
export function discoverIn(roots: string[]): Discovery {
  const files = new Map<string, FoundFile>();
  const unreadable: Unreadable[] = [];
  const walked = new Set<string>();

  // Links are followed, each real folder once: a glob library either skips links or circles in their loops.
  function visit(path: string, named: boolean): void {
    try {
      const stats = statSync(path);
      if (stats.isDirectory()) walk(realpathSync(path));
      else if (!named && !isTranscriptName(path)) return;
      else if (!stats.isFile()) unreadable.push({ path, reason: "it is not a regular file" });
      else if (UNKNOWN_PACKING.test(path)) unreadable.push({ path, reason: "only .gz and .zst files can be unpacked" });
      else {
        const real = named ? realpathSync(path) : path;
        const extent = isDatabaseName(real) ? databaseExtent(real) : { bytes: stats.size, modifiedMs: stats.mtimeMs };
        files.set(real, { path: real, ...extent });
      }
    } catch (error) {
      if (!["ENOENT", "ENOTDIR", "ELOOP"].includes(codeOf(error) ?? ""))
        unreadable.push({ path, reason: messageOf(error) });
      // Node lists such a name with stand-in characters, under which nothing opens.
      else if (path.includes("\ufffd")) unreadable.push({ path, reason: "its name is not UTF-8; rename it" });
    }
  }

  function walk(folder: string): void {
    if (walked.has(folder)) return;
    walked.add(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      const isWanted = entry.isFile() ? isTranscriptName(path) : !SKIPPED_FOLDERS.has(entry.name);
      if (isWanted) visit(path, false);
    }
  }

  for (const root of roots) visit(root, true);
  // While Codex compresses a file, both forms exist.
  const wanted = [...files.values()].filter(({ path }) => !(path.endsWith(".zst") && files.has(path.slice(0, -4))));
  return { files: wanted, unreadable };
}
