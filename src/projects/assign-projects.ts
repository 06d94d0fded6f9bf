import { hash } from "node:crypto";
import { groupBy } from "../text/group-by.ts";
import { baseName, folderSlug, isHomeOrAbove, isSameName, normalFolder, worktreeOrigin } from "./folder-name.ts";
import { joinRepositories, type Project, type Repository } from "./join-repositories.ts";

export const UNKNOWN_PROJECT = "unknown";

/** What a transcript says of where a session ran. */
export interface Whereabouts {
  cwd?: string;
  /** All that Cursor and Gemini say of the folder: its path with dashes, or its name. */
  folderSlug?: string;
  /** The SHA-256 of the folder's path. */
  folderHash?: string;
  /** The repository's main folder. */
  root?: string;
  /** `owner/repository`. */
  remote?: string;
  branch?: string;
}

/** What git said of a folder. */
export interface Clone {
  root: string;
  remote?: string | null;
  clone?: string | null;
}

type Placed = Whereabouts & { checkout?: Clone };

/**
 * Gives each session, in the order of their start, its project. `checkouts` holds what git said of each folder that
 * existed; the rest is inferred from paths and branches.
 */
export function assignProjects(sessions: Placed[], checkouts: Map<string, Clone>): Project[] {
  const byFolder = groupBy(sessions, ({ cwd }) => (cwd ? normalFolder(cwd) : ""));
  byFolder.delete("");
  const repositories = new Map<string, Repository>();
  // Shorter paths first: a subfolder or sibling worktree is explained by a folder that is already placed.
  for (const [folder, inside] of [...byFolder].sort(([a], [b]) => a.length - b.length || a.localeCompare(b))) {
    const checkout = inside.findLast((session) => session.checkout)?.checkout ?? checkouts.get(folder);
    const repository = checkout
      ? seenRepository(checkout)
      : inferRepository(folder, inside, (other) => {
          const isRepository =
            checkouts.has(other) || byFolder.get(other)?.some(({ branch, remote }) => isBranch(branch) || remote);
          return isRepository && !isHomeOrAbove(other) ? repositories.get(other) : undefined;
        });
    repositories.set(folder, { ...repository, remote: repository.remote ?? onlyRemote(inside) });
  }

  const byHint = new Map<string, Repository>();
  for (const [folder, repository] of repositories)
    byHint.set(folderSlug(folder), repository).set(hash("sha256", folder), repository);

  function repositoryOf({ cwd, folderSlug: slug, folderHash, remote, checkout }: Placed): Repository {
    if (checkout) return { ...seenRepository(checkout), remote: checkout.remote ?? remote, formerRemote: remote };
    const hinted = byHint.get(folderHash ?? "") ?? (slug ? byHint.get(folderSlug(slug)) : undefined);
    const there = (cwd ? repositories.get(normalFolder(cwd)) : hinted) ?? { name: slug ?? UNKNOWN_PROJECT, remote };
    if (!remote) return there;
    // A dev container opens every repository at one path. Only a change of owner leaves it the same repository.
    const isSame = there.remote && isSameName(there.remote, remote);
    return isSame ? { ...there, formerRemote: remote } : { name: there.name, root: there.root, remote };
  }
  return joinRepositories(sessions.map(repositoryOf));
}

function seenRepository({ root, remote, clone }: Clone): Repository {
  return { name: baseName(root), root, remote: remote ?? undefined, clone: clone ?? undefined, seen: true };
}

/** The latest remote of a folder's sessions, unless they name several repositories. */
function onlyRemote(inside: Whereabouts[]): string | undefined {
  const remotes = inside.flatMap(({ remote }) => remote ?? []);
  const latest = remotes.at(-1);
  return latest && remotes.every((remote) => isSameName(remote, latest)) ? latest : undefined;
}

// Claude Code writes HEAD for a folder that is in no repository.
export function isBranch(branch: string | undefined): branch is string {
  return Boolean(branch) && branch !== "HEAD";
}

function inferRepository(
  folder: string,
  inside: Whereabouts[],
  known: (folder: string) => Repository | undefined,
): Repository {
  const told = inside.find(({ root }) => root)?.root;
  const origin =
    worktreeOrigin(folder) ?? (told ? { name: baseName(normalFolder(told)), root: normalFolder(told) } : undefined);
  if (origin) return (origin.root && known(origin.root)) || origin;

  const ownRemote = inside.find(({ remote }) => remote)?.remote;
  const used = inside.flatMap(({ branch }) => (isBranch(branch) ? folderSlug(branch) : []));
  // A folder that has been on the main branch is a repository, whatever its other branches are called.
  const branches = used.some((branch) => branch === "main" || branch === "master") ? [] : used;
  for (const { 0: separator, index } of folder.matchAll(/[/._-]/g)) {
    const outer = known(folder.slice(0, index));
    if (!outer || (ownRemote && outer.remote && ownRemote !== outer.remote)) continue;
    // A folder that is named after its own remote is a clone inside the other repository.
    if (ownRemote && !outer.remote && baseName(ownRemote) === baseName(folder) && outer.name !== baseName(folder))
      continue;
    // `git worktree add ../shop-fix-login fix-login` is the common way to name a worktree beside its repository.
    const suffix = folderSlug(folder.slice(index).split("/")[0] ?? "");
    const isSibling =
      /^(?:wt|worktree)(?:\b|\d)/.test(suffix) || branches.some((branch) => `-${branch}`.endsWith(`-${suffix}`));
    if (separator === "/" || isSibling) return outer;
  }
  return { name: baseName(folder), root: folder };
}
