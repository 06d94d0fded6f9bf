import { hash } from "node:crypto";
import { groupBy } from "../text/group-by.ts";
import { baseName, folderSlug, isHomeOrAbove, normalFolder, worktreeOrigin } from "./folder-name.ts";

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

interface Repository {
  name: string;
  root?: string;
  remote?: string;
  /** Git itself confirmed the root. */
  seen?: boolean;
}

/**
 * Gives each session its project: the repository's name, qualified only where two repositories provably share one.
 * `checkouts` holds what git said of each folder that existed; the rest is inferred from paths and branches.
 */
export function assignProjects(
  sessions: Whereabouts[],
  checkouts: Map<string, { root: string; remote?: string | null }>,
): string[] {
  const byFolder = groupBy(sessions, ({ cwd }) => (cwd ? normalFolder(cwd) : ""));
  byFolder.delete("");
  const repositories = new Map<string, Repository>();
  /** A folder whose remote changed shows that a repository was renamed or transferred. */
  const moved = new Map<string, string>();
  // Shorter paths first: a subfolder or sibling worktree is explained by a folder that is already placed.
  for (const [folder, inside] of [...byFolder].sort(([a], [b]) => a.length - b.length || a.localeCompare(b))) {
    const checkout = checkouts.get(folder);
    const repository = checkout
      ? { name: baseName(checkout.root), root: checkout.root, remote: checkout.remote ?? undefined, seen: true }
      : inferRepository(folder, inside, (other) => {
          const isRepository =
            checkouts.has(other) || byFolder.get(other)?.some(({ branch, remote }) => isBranch(branch) || remote);
          return isRepository && !isHomeOrAbove(other) ? repositories.get(other) : undefined;
        });
    const remote = repository.remote ?? inside.findLast((session) => session.remote)?.remote;
    repositories.set(folder, { ...repository, remote });
    for (const session of inside)
      if (remote && session.remote && session.remote !== remote) moved.set(session.remote, remote);
  }
  for (const repository of repositories.values())
    repository.remote &&= moved.get(repository.remote) ?? repository.remote;

  const idOf = projectIds([...repositories.values()]);
  const byHint = new Map<string, Repository>();
  for (const [folder, repository] of repositories)
    byHint.set(folderSlug(folder), repository).set(hash("sha256", folder), repository);
  return sessions.map(({ cwd, folderSlug: slug, folderHash }) => {
    const hinted = byHint.get(folderHash ?? "") ?? (slug ? byHint.get(folderSlug(slug)) : undefined);
    const repository = cwd ? repositories.get(normalFolder(cwd)) : hinted;
    return repository ? idOf(repository) : (slug ?? UNKNOWN_PROJECT);
  });
}

// Claude Code writes HEAD for a folder that is in no repository.
function isBranch(branch: string | undefined): branch is string {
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
    // `git worktree add ../shop-fix-login fix-login` is the common way to name a worktree beside its repository.
    const suffix = folderSlug(folder.slice(index).split("/")[0] ?? "");
    const isSibling =
      /^(?:wt|worktree)(?:\b|\d)/.test(suffix) || branches.some((branch) => `-${branch}`.endsWith(`-${suffix}`));
    if (separator === "/" || isSibling) return outer;
  }
  return { name: baseName(folder), root: folder };
}

/** A clone can have any folder name, so the remote's name wins, and passes to the folders known to be that clone. */
function projectIds(repositories: Repository[]): (repository: Repository) => string {
  const withRemote = repositories.filter(({ remote }) => remote);
  const remoteAt = new Map(withRemote.map(({ root, remote }) => [root, remote]));
  const renamed = new Map(withRemote.map(({ name, remote = "" }) => [name, baseName(remote)]));
  const remoteOf = ({ root, remote }: Repository) => (root && remoteAt.get(root)) || remote;
  const nameOf = (one: Repository) =>
    baseName(remoteOf(one) ?? (one.seen ? one.name : (renamed.get(one.name) ?? one.name)));
  const qualifier = (one: Repository) => remoteOf(one) ?? (one.seen ? one.root : undefined);

  const ambiguous = new Set<string>();
  for (const [name, namesakes] of groupBy(repositories, nameOf)) {
    if (new Set(namesakes.flatMap((one) => qualifier(one)?.toLowerCase() ?? [])).size > 1) ambiguous.add(name);
  }
  return (one) => (ambiguous.has(nameOf(one)) && qualifier(one)) || nameOf(one);
}
