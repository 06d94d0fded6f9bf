// Globs match by case, but on macOS and Windows people seldom need to know how a file is spelt.
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { memoize, uniq } from "es-toolkit";
import picomatch from "picomatch";
import { findCheckout } from "../projects/find-project.ts";
import type { Rule } from "./lesson.ts";

const MAX_PATHS = 20_000;
const NOT_ENTERED = /^(?:\.git|node_modules|\.?venv|target)$/;
const WORD = /[\p{L}\p{N}]+/gu;
/** A folder with a capital, or an extension in capitals. */
const SELDOM_CAPITALS = /(?<=^|\/)\p{Lu}\p{Ll}+(?=\/)|(?<=\.)\p{Lu}{2,}$/gu;

/** Makes the function that adds, to each glob of a rule that is in the wrong case, the spelling that its files have. */
export function caseMender(cwd: string): (rule: Rule) => Rule {
  const listed = memoize(pathsIn);
  return (rule) => {
    const withSpellings = (globs: string[], { isEachNeeded = false } = {}) => {
      const folders = rule.scopes.length > 0 ? rule.scopes.flatMap(({ keys }) => keys) : [cwd];
      const paths = uniq(folders.flatMap((folder) => findCheckout(folder)?.top ?? [])).flatMap((top) => listed(top));
      // Where each is needed, a spelling that no file has could never be met.
      return uniq(globs.flatMap((glob) => (isEachNeeded ? respelt(glob, paths) : [glob, respelt(glob, paths)])));
    };
    const { triggers, check } = rule;
    return {
      ...rule,
      ...(triggers.pathPatterns && { triggers: { ...triggers, pathPatterns: withSpellings(triggers.pathPatterns) } }),
      ...(check && {
        check: {
          ...check,
          when: withSpellings(check.when),
          ...(check.changed && { changed: withSpellings(check.changed, { isEachNeeded: check.all }) }),
        },
      }),
    };
  };
}

function respelt(glob: string, paths: string[]): string {
  if (/^(?:~|[A-Z]:|\/(?:Users|Library|System|Volumes)\/)/.test(glob)) return glob;
  const find = (nocase: boolean) => {
    const isMatch = picomatch(`**/${glob.replace(/^\.?\/|\/$/g, "")}`, { dot: true, nocase, windows: false });
    return paths.find((path) => isMatch(path));
  };
  if (find(false)) return glob;
  const spelt = find(true)?.match(WORD);
  if (!spelt) return glob.replace(SELDOM_CAPITALS, (word) => word.toLowerCase());
  return glob.replace(WORD, (word) => spelt.findLast((one) => one.toLowerCase() === word.toLowerCase()) ?? word);
}

/** Files and folders, those nearest to the top first. */
function pathsIn(top: string): string[] {
  const [folders, paths]: [string[], string[]] = [[""], []];
  for (const folder of folders) {
    if (paths.length > MAX_PATHS) break;
    try {
      for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
        const path = posix.join(folder, entry.name);
        paths.push(path);
        if (entry.isDirectory() && !NOT_ENTERED.test(entry.name)) folders.push(path);
      }
    } catch {
      // A folder that cannot be listed shows no spelling.
    }
  }
  return paths;
}
