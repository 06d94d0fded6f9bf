/** One spelling for a folder on any system: forward slashes, no trailing one, an upper-case drive letter. */
export function normalFolder(folder: string): string {
  return folder
    .replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "")
    .replace(/^\\\\\?\\/, "")
    .replaceAll("\\", "/")
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/(?<=[^/])\/+$/, "");
}

/** For comparing. Windows ignores case, and its shells report a folder as it was typed. */
export function foldedFolder(folder: string): string {
  return /^[A-Z]:/.test(folder) ? folder.toUpperCase() : folder;
}

export function baseName(folder: string): string {
  return folder.slice(folder.lastIndexOf("/") + 1) || folder;
}

/** Whether two remotes name the same repository, perhaps under two owners. Git hosts ignore case. */
export function isSameName(one: string, other: string): boolean {
  return baseName(one).toLowerCase() === baseName(other).toLowerCase();
}

const HOME_OR_ABOVE = /^(?:[A-Z]:)?(?:\/|\/root|\/tmp|\/(?:Users|home)(?:\/[^/]+)?)?$/;

/** A repository there, such as one for dotfiles, does not own the folders below it. */
export function isHomeOrAbove(folder: string): boolean {
  return HOME_OR_ABOVE.test(folder);
}

// Worktrees kept inside their repository, or in a sibling folder named after it.
const NESTED_WORKTREE =
  /^(.+?)(?:\/\.claude\/worktrees|\/\.git\/worktrees|\/\.conductor|\/\.?worktrees?|\/\.(?:trees|wt)|[._-]+worktrees?)\/[^/]/;
// Tools that keep all worktrees in one place, and name the repository in the path.
const CENTRAL_WORKTREES = [
  /\/\.codex\/worktrees\/[^/]+\/([^/]+)/,
  /\/conductor\/workspaces\/([^/]+)\/[^/]/,
  /\/vibe-kanban\/worktrees\/[^/]+\/([^/]+)/,
  /\/wt\/([^/]+)\/[^/]/,
  /\/\.(?!claude\/|git\/)[\w-]+\/(?:worktrees|workspaces)\/([^/]+)\/[^/]/,
  /^(?:[A-Z]:)?\/(?:Users|home)\/[^/]+\/\.?(?:claude-)?worktrees\/([^/]+)\/[^/]/,
];

/** The repository that a worktree's path gives away, even when the folder is gone. */
export function worktreeOrigin(folder: string): { name: string; root?: string } | undefined {
  for (const layout of CENTRAL_WORKTREES) {
    const name = layout.exec(folder)?.[1];
    if (name) return { name };
  }
  const root = NESTED_WORKTREE.exec(folder)?.[1];
  return root ? { name: baseName(root), root } : undefined;
}

/** `owner/repository` from any spelling of a git remote, without its host or credentials. */
export function remoteName(url: string): string | undefined {
  return /[:/]([^/:@]+\/[^/:@]+?)(?:\.git)?\/*$/.exec(url.trim().replace(/[?#].*/, ""))?.[1];
}

/** A path as Cursor names its project folders: every run of other characters becomes one dash. */
export function folderSlug(folder: string): string {
  return folder
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}
