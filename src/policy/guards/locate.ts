import { posix } from "node:path";
import picomatch from "picomatch/posix.js";
import { normalFolder } from "../../projects/folder-name.ts";
import type { GuardFacts } from "./guard.ts";

const TEMP_VARIABLE =
  /^(?:\$\{?(?:env:)?(?:TMPDIR|TMP|TEMP)\b(?::-[^}]*)?\}?|%TE?MP%|\$\(mktemp\b[^)]*\)|`mktemp\b[^`]*`)/i;
const HOME_VARIABLE =
  /^(?:~|\$\{?(?:env:)?(?:HOME|USERPROFILE)(?::?\?[^}]*)?\}?|%USERPROFILE%|%HOMEDRIVE%%HOMEPATH%)(?=\/|$)/i;
const HERE = /^(?:\$\{?PWD\}?|\$\(pwd\))(?=\/|$)/;
const CHECKOUT = /^(?:\$\(git rev-parse --show-toplevel\)|\$\{?CLAUDE_PROJECT_DIR\}?)(?=\/|$)/;
const TEMP_FOLDER =
  /^(?:(?:\/private)?(?:\/var)?\/tmp|(?:\/private)?\/var\/folders|\/dev\/shm|.*\/AppData\/Local\/Temp)(?=\/|$)/;

/** The absolute path that a word names, after moving through `folders`. It keeps a `$` where the shell knows more. */
export function locate(word: string, folders: (string | undefined)[], facts: GuardFacts): string {
  return [...folders, word].reduce<string>((from, step = ".") => {
    let path = normalFolder(step)
      .replace(TEMP_VARIABLE, "/tmp/_")
      .replace(HOME_VARIABLE, () => normalFolder(facts.userHome))
      .replace(HERE, ".")
      .replace(CHECKOUT, () => normalFolder(facts.top))
      // `~name` is that user's home, which lies beside this one's.
      .replace(/^~(?=[a-z_][\w.-]*(?:\/|$))/i, () => `${posix.dirname(normalFolder(facts.userHome))}/`)
      .replace(/%(\w+)%/g, "$$$1");
    // Git Bash spells C:/ as /c/, and WSL as /mnt/c/.
    if (/^[A-Z]:/.test(from))
      path = path.replace(/^(?:\/mnt|\/cygdrive)?\/([a-z])\//i, (_, drive: string) => `${drive.toUpperCase()}:/`);
    return normalFolder(/^(?:[/$`]|[A-Z]:)/.test(path) ? posix.normalize(path) : posix.join(from, path));
  }, normalFolder(facts.top));
}

/** A path relative to a folder, or undefined if it lies outside. */
export function beneath(folder: string, path: string): string | undefined {
  const base = normalFolder(folder);
  return path === base || path.startsWith(`${base}/`) ? path.slice(base.length + 1) : undefined;
}

/** In the system's temporary folder. A project or a home that is kept there is not temporary, nor is what holds it. */
export function isTemporary(path: string, { top, userHome, temp }: GuardFacts): boolean {
  const root = TEMP_FOLDER.exec(path)?.[0] ?? (temp && beneath(temp, path) !== undefined ? normalFolder(temp) : "");
  const keeps = (folder: string) =>
    Boolean(beneath(root, folder)) && (beneath(folder, path) !== undefined || beneath(path, folder) !== undefined);
  return root !== "" && ![top, userHome].map(normalFolder).some(keeps);
}

const BUILT = new Set(
  `node_modules dist build out target obj coverage htmlcov tmp temp .tmp .cache __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox
  .venv venv .next .nuxt .output .svelte-kit .astro .turbo .vite .parcel-cache .gradle .build _build .dart_tool DerivedData Pods
  .terraform test-results playwright-report .DS_Store .coverage coverage.out coverage.xml .eslintcache`.split(/\s+/),
);
const BUILT_ENDING =
  /\.(?:pyc|o|exe|class|tmp|swp|log|pid|tsbuildinfo|egg-info|bak|orig|rej)$|(?:^|\/)(?:bin\/(?:Debug|Release)|Library\/Caches)(?:\/|$)/;
const SCRATCH_NAME = /(?:^|[/_.-])(?:tmp|scratch)[_.-][^/]*$/;

/** The path from the project's top or the person's home, if it lies in one. */
export function shortPath(path: string, { top, userHome }: GuardFacts): string {
  return beneath(top, path) ?? beneath(userHome, path) ?? path;
}

/** A product of a build, a cache, a log, a backup or a scratch file, by its name or that of a folder above it. */
export function isBuilt(path: string, facts: GuardFacts): boolean {
  const name = shortPath(path, facts);
  return BUILT_ENDING.test(name) || SCRATCH_NAME.test(name) || name.split("/").some((part) => BUILT.has(part));
}

const ONLY_STARS = /^[\w.*/-]+$/;

/** As in .gitignore: a pattern covers what is beneath it, and one that is not absolute matches at any depth. */
export function pathMatcher(patterns: string[], facts: GuardFacts): (path: string) => boolean {
  const matchers = patterns.map((pattern) =>
    globMatcher(
      /^(?:[/~$%]|[A-Za-z]:)/.test(pattern) ? locate(pattern, [], facts) : `**/${pattern.replace(/^\.\/|\/$/g, "")}`,
    ),
  );
  return (path) => matchers.some((matches) => matches(path));
}

/** Compiling a glob takes time that a hook notices, so it waits for a path that has the glob's plain parts. */
function globMatcher(glob: string): (path: string) => boolean {
  const needs = ONLY_STARS.test(glob) ? glob.split(/[*/]/) : [];
  let matches: picomatch.Matcher | undefined;
  return (path) => {
    if (!needs.every((part) => path.includes(part))) return false;
    matches ??= picomatch([glob, `${glob}/**`], { dot: true });
    return matches(path);
  };
}
