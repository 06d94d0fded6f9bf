import { millisecondsInDay } from "date-fns/constants";
import picomatch from "picomatch/posix.js";
import type { GuardsSettings } from "../../home/settings/guards.ts";
import { commandsIn } from "./commands-in.ts";
import type { GuardCall, GuardFacts, PromptFlags, Verdict } from "./guard.ts";
import { beneath, isBuilt, isTemporary, locate, pathMatcher, shortPath } from "./locate.ts";
import { isAgentsToDelete, pathsCopiedBy } from "./own-files.ts";
import { covers, isSpared, namesPath } from "./prompt/covered-files.ts";
import { type Removal, removalsOf } from "./removals.ts";

type Settings = GuardsSettings["deleteGuard"];

const MAX_TARGETS = 500;
const MAX_PATH_CHARS = 1024;
const GIT_LOCK = /\/\.git\/.+\.lock$/;

export function deleteGuard(
  settings: Settings,
  flags: PromptFlags,
  call: GuardCall,
  facts: GuardFacts,
): Verdict | undefined {
  const byTool = (call.deletes ?? []).map((target): Removal => ({ target, folders: [] }));
  const removals = [...byTool, ...commandsIn(call).flatMap(removalsOf)];
  if (removals.length === 0) return undefined;
  if (removals.length > MAX_TARGETS) return deny("more paths than can be checked", "Delete fewer at a time, or ask");
  const rules = rulesOf(settings, flags, facts, pathsCopiedBy(call, facts));
  let doubt: Verdict | undefined;
  for (const removal of removals) {
    const folders = [call.cwd, ...removal.folders];
    const verdict = removal.listing ? judgeListed(removal, folders, rules) : judge(removal, folders, rules);
    if (verdict?.kind === "deny") return verdict;
    doubt ??= verdict;
  }
  return doubt;
}

type Rules = ReturnType<typeof rulesOf>;
type Folders = (string | undefined)[];

function rulesOf(settings: Settings, flags: PromptFlags, facts: GuardFacts, copied: string[]) {
  const shown = (file: string) => beneath(facts.top, file) || beneath(facts.userHome, file) || file;
  const isProtected = pathMatcher(settings.protected, facts);
  const isListed = pathMatcher(settings.disposable, facts);
  return {
    settings,
    flags,
    facts,
    shown,
    isUnknown: (path: string) => /[$`]/.test(shortPath(path, facts)),
    isDisposable: (file: string) =>
      isListed(file) ||
      GIT_LOCK.test(file) ||
      isTemporary(file, facts) ||
      ((isBuilt(file, facts) || facts.justNow(file) === "created") && !isProtected(file)),
    isCopied: (file: string) =>
      file
        .split("/")
        .map((_, at, parts) => parts.slice(0, at + 1).join("/"))
        .some((path) => copied.includes(path) || facts.justNow(path) === "copied"),
    /** Protected, with no order that names it. Naming a folder above it is not enough. */
    isLocked: (file: string) => isProtected(file) && !namesPath(flags.deletes, file, facts, isProtected),
  };
}

/** Git knows which files `git clean` or `git reset --hard` would take. Where it cannot be asked, all of them count. */
function judgeListed(removal: Removal, folders: Folders, rules: Rules): Verdict | undefined {
  const { facts, flags } = rules;
  const { target, listing = [], discards } = removal;
  const folder = locate(".", folders, facts);
  if (isTemporary(folder, facts)) return undefined;
  if (facts.partial) {
    const ordered = flags.orders.includes(discards ? "discard" : "delete");
    return ordered ? undefined : { kind: "cannot-tell", reason: "What was not committed at the time is not known." };
  }
  const listed = removal.remote ? undefined : facts.gitFiles(folder, [...listing, "--", target]);
  for (const file of listed ?? [target]) {
    const verdict = judge({ ...removal, target: listed ? `./${file}` : file }, folders, rules);
    if (verdict) return verdict;
  }
  return undefined;
}

function judge(removal: Removal, folders: Folders, rules: Rules): Verdict | undefined {
  const { settings, flags, facts, shown, isDisposable, isLocked } = rules;
  const { names, olderThanDays = 0, listing, keptFrom } = removal;
  const path = locate(removal.target, folders, facts);
  if (path.length > MAX_PATH_CHARS) return deny("a path too long to check");
  if (isDisposable(path) || names?.every((name) => isBuilt(name, facts))) return undefined;
  if (isLocked(path)) return denyFile(shown(path), "is protected");
  const isOrdered = (file: string) =>
    !isSpared(flags.deletes, file, facts) &&
    ((removal.discards && flags.orders.includes("discard")) ||
      (!removal.remote && rules.isCopied(file)) ||
      covers(flags.deletes, file, facts, file === path && !removal.remote));
  if (removal.remote)
    return isOrdered(path) ? undefined : denyFile(removal.target, "is on another machine or in a container");
  // Git prints names as they are, with any `$` in them.
  if (!listing && rules.isUnknown(path)) {
    if (facts.partial && path.includes("REDACTED")) return { kind: "cannot-tell", reason: "The path was redacted." };
    return deny("files that only the running shell could name", "Name the paths in full, or ask");
  }

  const parts = path.split("/");
  const firstGlob = parts.findIndex((part) => /[*?[]/.test(part));
  const root = firstGlob < 0 ? path : parts.slice(0, firstGlob).join("/") || "/";
  // Brackets are as often part of a name, as in app/[id]/page.tsx; picomatch tries both readings.
  const partMatchers =
    firstGlob < 0 ? [] : parts.map((part) => picomatch(part || "/", { noextglob: true, nonegate: true }));
  const anyDepth = parts.indexOf("**");
  const isOnPath = (file: string) =>
    firstGlob < 0 ||
    file
      .split("/")
      .every((part, at) => at < firstGlob || (anyDepth >= 0 && at >= anyDepth) || (partMatchers[at]?.(part) ?? true));
  const lastName = anyDepth >= 0 && anyDepth < parts.length - 1 ? parts.slice(-1) : undefined;
  const wanted = names ?? lastName;
  const isNamed = wanted ? picomatch(wanted, { dot: true, nocase: true }) : () => true;
  const source = keptFrom && locate(keptFrom, folders, facts);
  const isKept = (file: string) =>
    // Git never cleans its own folder.
    (listing && /\/\.git(?:\/|$)/.test(file)) ||
    (source && Array.from(facts.filesAt(source + file.slice(path.length), () => false)).length > 0);
  const enters = (folder: string) =>
    isOnPath(folder) && !isDisposable(folder) && !(listing && folder.endsWith("/.git"));
  for (const file of facts.filesAt(root, enters)) {
    const below = file.path.split("/").slice(anyDepth < 0 ? parts.length - 1 : anyDepth);
    if (!isOnPath(file.path) || !below.some((part) => isNamed(part)) || isDisposable(file.path) || isKept(file.path))
      continue;
    const ageDays = (facts.now - (file.changedAt ?? Number.NEGATIVE_INFINITY)) / millisecondsInDay;
    if (olderThanDays > 0 && ageDays < olderThanDays) continue;
    if (isLocked(file.path)) return denyFile(shown(file.path), "is protected");
    if (isSpared(flags.deletes, file.path, facts)) return denyFile(shown(file.path), "is to be kept");
    if (ageDays >= settings.recentDays || isOrdered(file.path)) continue;
    if (file.path === path && !listing && isAgentsToDelete(path, flags, facts)) continue;
    return denyFile(shown(file.path), `changed in the last ${settings.recentDays} days`);
  }
  return facts.partial && !isOrdered(path) && !isAgentsToDelete(path, flags, facts)
    ? { kind: "cannot-tell", reason: `The age of ${shown(path)} is not known.` }
    : undefined;
}

function denyFile(file: string, which: string): Verdict {
  return deny(`${file}, which ${which}`);
}

function deny(what: string, instead = "Leave it in place, or ask"): Verdict {
  return {
    kind: "deny",
    subject: `deleting ${what}`,
    reason: `delete-guard: this would delete ${what}, and the user's latest message gives no order to delete that. Nothing in this call was run. ${instead} the user, naming each path: "Shall I delete …?". Do not remove it another way.`,
  };
}
