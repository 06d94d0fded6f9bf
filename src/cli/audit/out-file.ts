import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Store } from "../../home/home.ts";
import { UserError } from "../../text/user-error.ts";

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
  if (belongsTo(store, path)) throw new UserError(`${path} is one of toldyou's own files.\nGive --out another file.`);
  return path;
}

/** Follows links also to a file that does not exist yet. */
function realPath(path: string, followed = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  const folder = existsSync(dirname(path)) ? realpathSync.native(dirname(path)) : dirname(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLink || followed === MAX_LINKS_FOLLOWED) return join(folder, basename(path));
  return realPath(resolve(folder, readlinkSync(path)), followed + 1);
}

/** Its files, their companions (`history.duckdb.wal`, locks) and all of state/. Some file systems ignore case. */
function belongsTo({ history, journal, config, state }: Store, path: string): boolean {
  const target = path.toLowerCase();
  return [history, journal, config, state].some((own) => {
    const real = realPath(own).toLowerCase();
    return target === real || target.startsWith(real + (own === state ? sep : "."));
  });
}
