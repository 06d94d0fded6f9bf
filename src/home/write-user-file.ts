import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";

export function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}

/** The file that a path leads to. Unlike `realpath`, it follows a link whose target does not exist yet. */
export function linkTarget(path: string): string {
  // This throws on a loop of links.
  statSync(path, { throwIfNoEntry: false });
  return isLink(path) ? linkTarget(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

/** Writes a file outside the store. Its links stay links, it keeps its mode, and a read-only one is refused. */
export function writeUserFile(path: string, content: string | Buffer, modeIfNew?: number): void {
  const target = linkTarget(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  // Renaming over a file would ignore that its owner made it read-only, and part it from its hard links.
  if (stats) accessSync(target, constants.W_OK);
  else mkdirSync(dirname(target), { recursive: true });
  if (stats && stats.nlink > 1) writeFileSync(target, content);
  else writeFileAtomic.sync(target, content, stats || modeIfNew === undefined ? {} : { mode: modeIfNew });
}
