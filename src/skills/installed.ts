import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { once } from "es-toolkit";
import { parseDocument } from "yaml";
import type { Host } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { libraryOf, parkedFile, realPath, SKILL_FILE, skillsIn } from "../projects/skills.ts";
import { type SkillFolder, skillFolders } from "./folders.ts";

const FRONT_MATTER = /^---[ \t]*\r?\n([\s\S]*?)\r?\n---/;
const MAX_LISTING_BYTES = 256 * 1024 * 1024;

/** One entry of a skills folder or of its library. A skill that is linked into several folders has one in each. */
export interface Skill {
  /** A plugin's is `plugin:name`. */
  name: string;
  /** What people and transcripts may call it, in lower case: the name in its file, and that of its folder. */
  aliases: string[];
  scope: SkillFolder["scope"];
  agents: string[];
  /** The skills folder, and where the skill is when installed and when parked. */
  folder: string;
  path: string;
  parkedPath: string;
  parked: boolean;
  /** Its SKILL.md, with links resolved. */
  file: string;
  description: string;
  /** Whether agents put its description before the model. A skill can be for people to invoke only. */
  offered: boolean;
  /** When it was installed or last edited. */
  changedMs: number;
  /** Why toldyou may not move it. */
  owner?: string;
}

/** The installed and the parked skills that apply here. `moreFolders` adds the parked ones of other projects. */
export function findSkills(host: Host, moreFolders: string[] = []): Skill[] {
  const folders = skillFolders(host);
  const elsewhere = moreFolders
    .filter((path) => !folders.some((folder) => folder.path === path))
    .map((path): SkillFolder => ({ path, scope: "project", agents: [], nestedFor: [], nested: true }));
  const parked = [...folders, ...elsewhere].flatMap((folder) =>
    skillsIn(libraryOf(folder.path), { isLibrary: true }).map((path) => skillAt(folder, path, true)),
  );
  const installed = folders.flatMap((folder) => {
    const ownerOf = owners(folder, host);
    return skillsIn(folder.path, folder).map((path) => ({ ...skillAt(folder, path, false), owner: ownerOf(path) }));
  });
  // A parked link dangles while its target is parked too. It is still that skill.
  const followed = parked.map((link) => {
    const target = parked.find(({ path }) => link.file === join(path, SKILL_FILE));
    return target && target !== link && !existsSync(link.file)
      ? { ...link, name: target.name, description: target.description, file: target.file }
      : link;
  });
  return [...installed, ...followed];
}

function skillAt(folder: SkillFolder, within: string, parked: boolean): Skill {
  const [path, parkedPath] = [join(folder.path, within), join(libraryOf(folder.path), within)];
  const file = realPath(parked ? parkedFile(folder.path, within) : join(path, SKILL_FILE));
  const field = frontMatterOf(file);
  const name = field("name") || basename(path);
  const times = [lstatSync(parked ? parkedPath : path), statSync(file, { throwIfNoEntry: false })];
  const prefix = folder.plugin ? `${folder.plugin}:` : "";
  return {
    name: prefix + name,
    aliases: [name, basename(path), prefix + name].map((alias) => alias.toLowerCase()),
    scope: folder.scope,
    agents: within.includes(sep) ? folder.nestedFor : folder.agents,
    ...{ folder: folder.path, path, parkedPath, parked, file },
    description: field("description"),
    offered: field("disable-model-invocation") !== "true",
    changedMs: Math.max(...times.map((stats) => stats?.mtimeMs ?? 0)),
  };
}

function frontMatterOf(file: string): (key: string) => string {
  let text = "";
  try {
    text = FRONT_MATTER.exec(readText(file) ?? "")?.[1] ?? "";
  } catch {
    // A skill that cannot be read is still listed, by its folder's name.
  }
  const document = parseDocument(text, { schema: "failsafe" });
  return (key) => {
    const value = document.get(key);
    // The agents accept "description: Use when: …", which is not YAML.
    return (typeof value === "string" ? value : (new RegExp(`^${key}:(.*)`, "m").exec(text)?.[1] ?? "")).trim();
  };
}

function owners(folder: SkillFolder, host: Host): (within: string) => string | undefined {
  const tracked = once(() => trackedIn(folder.path, host));
  // Hermes copies its own skills in among the person's, and lists them here.
  const bundled = once(
    () => readText(join(folder.path, ".bundled_manifest"))?.match(/^[^:\r\n]+/gm) ?? ([] as string[]),
  );
  return (within) => {
    if (folder.plugin) return `it belongs to the plugin ${folder.plugin}`;
    if (folder.scope === "built-in" || bundled().includes(basename(within))) return "it comes with the agent";
    const group = dirname(join(folder.path, within));
    if (realPath(group) !== group) return `it belongs to ${realPath(group)}, which is linked as a whole`;
    const files = tracked();
    if (!files) return "git cannot tell whether it is tracked";
    const prefix = `${within.replaceAll(sep, "/")}/`;
    // A group can be a submodule, or a clone of its own.
    const isTracked = files.some((file) => `${file}/`.startsWith(prefix) || prefix.startsWith(`${file}/`));
    const inClone = group !== folder.path && checkoutAbove(group)?.startsWith(folder.path + sep);
    return isTracked || inClone ? "it is tracked in a git repository" : undefined;
  };
}

/** Unlike `findCheckout`, this also finds a home folder that is a repository of dotfiles. */
function checkoutAbove(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutAbove(dirname(folder));
}

/** The files under a folder that git tracks. Undefined if it is in a repository and git gives no answer. */
function trackedIn(folder: string, { env }: Host): string[] | undefined {
  if (!checkoutAbove(folder)) return [];
  // A repository's config can name a program as its fsmonitor.
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", "ls-files", "-z"], {
    cwd: folder,
    env,
    encoding: "utf8",
    maxBuffer: MAX_LISTING_BYTES,
    windowsHide: true,
  });
  return status === 0 ? stdout.split("\0").filter(Boolean) : undefined;
}
