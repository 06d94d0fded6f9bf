import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { baseName, isHomeOrAbove, normalFolder, remoteName, worktreeOrigin } from "./folder-name.ts";

/** A git checkout that exists on this machine. */
export interface Checkout {
  /** The top folder of this worktree. */
  top: string;
  /** The top folder of the repository's main worktree. */
  root: string;
  remote?: string;
  /** When its git folder was made, where the file system records that. */
  madeMs?: number;
  /**
   * Tells this clone from any other. It stays the same when the folder is moved or the remote renamed.
   * It is written as a path so that, like a folder, it never leaves this machine in an export.
   */
  clone?: string;
}

export function findCheckout(folder: string): Checkout | undefined {
  if (!isAbsolute(folder) || !existsSync(folder)) return undefined;
  for (let top = folder; top !== dirname(top); top = dirname(top)) {
    if (top !== folder && isHomeOrAbove(normalFolder(top))) break;
    if (existsSync(join(top, ".git"))) return checkoutAt(top);
  }
  return undefined;
}

function checkoutAt(top: string): Checkout {
  let root = top;
  try {
    let gitFolder = join(top, ".git");
    if (statSync(gitFolder).isFile()) {
      gitFolder = resolve(top, readFileSync(gitFolder, "utf8").replace("gitdir:", "").trim());
      // A submodule's .git is a file too, but points into modules/.
      if (basename(dirname(gitFolder)) === "worktrees") {
        gitFolder = dirname(dirname(gitFolder));
        root = basename(gitFolder).startsWith(".") ? dirname(gitFolder) : gitFolder.replace(/\.git$/, "");
      }
    }
    const url = /\[remote "origin"\][^[]*?\burl\s*=\s*(\S+)/.exec(readFileSync(join(gitFolder, "config"), "utf8"))?.[1];
    const { ino, birthtimeMs: madeMs } = statSync(gitFolder);
    const made = madeMs > 0 && { madeMs, clone: `/:clone/${ino}-${madeMs}` };
    return { top, root: normalFolder(root), remote: url && remoteName(url), ...made };
  } catch {
    // A worktree can outlive its repository, and a repository can belong to another user.
    return { top, root: normalFolder(root) };
  }
}

/** The ids that tell a repository from another of the same name, best first. */
export function qualifiedIds({ root, remote, clone }: Partial<Checkout>): string[] {
  return [remote, root, clone].filter((id) => id !== undefined);
}

/** Where a folder is now: every id that its project can have in a lesson's scope, the usual one first. */
export function findProject(folder: string): { ids: string[]; top: string } {
  const checkout = findCheckout(folder);
  if (checkout) {
    const names = [baseName(checkout.root), ...(checkout.remote ? [baseName(checkout.remote)] : [])];
    return { ids: [...new Set([...names, ...qualifiedIds(checkout)])], top: checkout.top };
  }
  const normal = normalFolder(folder);
  return { ids: [worktreeOrigin(normal)?.name ?? baseName(normal), normal], top: folder };
}
