import { posix } from "node:path";
import { normalFolder } from "../../projects/folder-name.ts";
import type { GuardFacts } from "./guard.ts";

const TEMP_VARIABLE =
  /^(?:\$\{?(?:env:)?(?:TMPDIR|TMP|TEMP)\b(?::-[^}]*)?\}?|%TE?MP%|\$\(mktemp\b[^)]*\)|`mktemp\b[^`]*`)/i;
const HOME_VARIABLE = /^(?:~|\$\{?HOME\}?|\$env:USERPROFILE)(?=\/|$)/i;
const HERE = /^(?:\$\{?PWD\}?|\$\(pwd\))(?=\/|$)/;
const TEMP_FOLDER =
  /^(?:(?:\/private)?(?:\/var)?\/tmp|(?:\/private)?\/var\/folders|\/dev\/shm|.*\/AppData\/Local\/Temp)(?=\/|$)/;

/** The absolute path that a word names, after moving through `folders`. It keeps a `$` where the shell knows more. */
export function locate(word: string, folders: (string | undefined)[], facts: GuardFacts): string {
  return [...folders, word].reduce<string>((from, step = ".") => {
    let path = normalFolder(step)
      .replace(TEMP_VARIABLE, "/tmp/_")
      .replace(HOME_VARIABLE, () => normalFolder(facts.userHome))
      .replace(HERE, ".");
    // Git Bash spells C:/ as /c/.
    if (/^[A-Z]:/.test(from)) path = path.replace(/^\/([a-z])\//i, (_, drive: string) => `${drive.toUpperCase()}:/`);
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
