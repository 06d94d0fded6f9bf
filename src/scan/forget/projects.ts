// How a forgotten project is told again in sessions that come later. Each kind of id is compared only with its own kind.
import { hash } from "node:crypto";
import { memoize, uniq } from "es-toolkit";
import type { History } from "../../history/history.ts";
import type { Forgotten } from "../../lessons/journal.ts";
import { isBranch, UNKNOWN_PROJECT, type Whereabouts } from "../../projects/assign-projects.ts";
import { findCheckout } from "../../projects/find-project.ts";
import {
  baseName,
  foldedFolder,
  folderSlug,
  isHomeOrAbove,
  normalFolder,
  worktreeOrigin,
} from "../../projects/folder-name.ts";
import type { Project } from "../../projects/join-repositories.ts";
import type { ForgetRules } from "./rules.ts";

interface Place {
  project: string;
  cwd: string | null;
  branch: string | null;
  slug: string | null;
}

async function readPlaces(history: History) {
  const projects = await history.sql<Project>("FROM raw.projects");
  const places = await history.query<Place>("forget/places");
  const foldersOf = (isWanted: (name: string) => boolean) =>
    uniq([
      ...projects.flatMap(({ name, roots }) => (isWanted(name) ? roots : [])),
      ...places.flatMap(({ project, cwd }) => (cwd && isWanted(project) ? normalFolder(cwd) : [])),
    ]);
  return { projects, places, foldersOf };
}

/** The ids of a project that no other project in the history shares. */
export async function idsOfProject(history: History, name: string): Promise<Forgotten[]> {
  const { projects, places, foldersOf } = await readPlaces(history);
  const project = projects.find((one) => one.name === name);
  if (!project) return [];
  const own = places.filter((place) => place.project === name);
  const taken = new Set(foldersOf((other) => other !== name).map(foldedFolder));
  const folders = foldersOf((one) => one === name).filter((folder) => !taken.has(foldedFolder(folder)));
  const spellings = (some: string[]) => uniq([...some, ...some.map(foldedFolder)]);
  const hasRemote = project.remotes.length > 0;
  const isRepository = hasRemote || project.clones.length > 0 || own.some(({ branch }) => isBranch(branch ?? ""));
  const ids: [Forgotten["target"], string[]][] = [
    ["remote", project.remotes.map((remote) => remote.toLowerCase())],
    ["clone", project.clones],
    [hasRemote ? "checkout" : "folder", spellings(folders)],
    ["tree", isRepository ? spellings(folders.filter((folder) => !isHomeOrAbove(folder))) : []],
    ["slug", folders.flatMap((folder) => [folderSlug(folder), hash("sha256", folder)])],
    ["slug", own.flatMap(({ cwd, slug }) => (!cwd && slug ? folderSlug(slug) : []))],
    ["name", [name]],
  ];
  return ids.flatMap(([target, values]) => values.map((value) => ({ target, value })));
}

/** Makes the test of whether a new session ran in a forgotten project. */
export async function inForgottenProject(history: History, rules: ForgetRules) {
  const { projects, foldersOf } = await readPlaces(history);
  const keptFolders = new Set(foldersOf(() => true));
  const keptSlugs = new Set(Array.from(keptFolders, folderSlug));
  const keptNames = new Set(projects.map(({ name }) => baseName(name)));
  const checkoutAt = memoize(findCheckout);
  const isListed = (target: Forgotten["target"], folder: string) =>
    rules.has(target, folder) || rules.has(target, foldedFolder(folder));

  return ({ cwd, root, remote: told, folderSlug: slug, folderHash }: Whereabouts): boolean => {
    if (!cwd) {
      if (told) return rules.has("remote", told.toLowerCase());
      if (!slug && !folderHash) return rules.has("name", UNKNOWN_PROJECT) || rules.has("project", UNKNOWN_PROJECT);
      const dashed = folderSlug(slug ?? "");
      return rules.has("slug", folderHash) || (rules.has("slug", dashed) && !keptSlugs.has(dashed));
    }
    const folder = normalFolder(cwd);
    const checkout = checkoutAt(folder);
    const remote = told ?? checkout?.remote;
    const origin = worktreeOrigin(folder);
    const folders = [folder, checkout?.root ?? (root && normalFolder(root)) ?? origin?.root].flatMap(
      (one) => one ?? [],
    );
    const isAt = (target: Forgotten["target"]) => folders.some((one) => isListed(target, one));

    if (remote === checkout?.remote && rules.has("clone", checkout?.clone)) return true;
    if (rules.has("remote", remote?.toLowerCase()) || isAt("folder")) return true;
    // All that version 1 kept of a project's remote is the name that it gave the project.
    if (remote) return rules.has("project", remote) || rules.has("project", baseName(remote));
    if (folders.some((one) => keptFolders.has(one))) return false;
    if (isAt("checkout")) return true;
    if (checkout) return false;
    if (origin && !origin.root) {
      return !keptNames.has(origin.name) && (rules.has("name", origin.name) || rules.has("project", origin.name));
    }
    const above = Array.from(folder.matchAll(/\//g), ({ index }) => folder.slice(0, index));
    const nearest = above.findLast((one) => keptFolders.has(one) || isListed("tree", one));
    return nearest !== undefined && !keptFolders.has(nearest);
  };
}
