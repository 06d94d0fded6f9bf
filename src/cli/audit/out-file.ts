import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE, type Store } from "../../home/home.ts";
import { codeOf, messageOf, UserError } from "../../text/user-error.ts";

const MAX_LINKS_FOLLOWED = 40;

/** The real path that `--out` names, unless writing there would fail or would harm the store. */
export function outFile(given: string, cwd: string, store: Store): string {
  const folder = dirname(resolve(cwd, given));
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    throw new UserError(`the folder ${folder} does not exist.\nCreate it, or give --out another file.`);
  }
  const path = realPath(resolve(cwd, given));
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new UserError(`${path} is not a plain file.\nGive --out a file's name.`);
  if (isInStore(store, path))
    throw new UserError(`${path} is among toldyou's own files.\nGive --out a file outside ${store.folder}.`);
  return path;
}

/** Follows links also to a file that does not exist yet. */
function realPath(path: string, followed = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = dirname(path) === path ? path : realPath(dirname(path), followed);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || followed === MAX_LINKS_FOLLOWED) return join(folder, basename(path));
  return realPath(resolve(folder, readlinkSync(path)), followed + 1);
}

/** All of its folder, and wherever a link in that folder leads. Some file systems ignore case. */
export function isInStore({ folder }: Store, path: string): boolean {
  const target = realPath(path).toLowerCase();
  const inside = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return [folder, ...inside].some((own) => {
    const real = realPath(own).toLowerCase();
    return target === real || target === `${real}.wal` || target.startsWith(real + sep);
  });
}

/** Replaces the file whole or not at all. It quotes transcripts, so only its owner can read it. */
export function writeOut(path: string, content: string | Buffer): void {
  try {
    writeFileAtomic.sync(path, content, { mode: PRIVATE_FILE });
  } catch (error) {
    throw new UserError(`cannot write ${path} (${codeOf(error) ?? messageOf(error)}).\nGive --out another file.`);
  }
}
