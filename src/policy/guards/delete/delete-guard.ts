import picomatch from "picomatch/posix.js";
import type { GuardsSettings } from "../../../home/settings/guards.ts";
import { commandsOf } from "../../../shell/commands.ts";
import type { DeleteScope, GuardCall, GuardFacts, PromptFlags, Verdict } from "../guard.ts";
import { beneath, isTemporary, locate } from "../locate.ts";
import { pathMatcher } from "./path-matcher.ts";
import { type Removal, removalsOf } from "./removals.ts";
import { covers } from "./scope.ts";

type Settings = GuardsSettings["deleteGuard"];

const DAY_MS = 86_400_000;
const MAX_TARGETS = 500;
const MAX_PATH_CHARS = 1024;
const BUILT = new Set(
  `node_modules dist build out target obj coverage htmlcov tmp temp .tmp .cache __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox
  .venv venv .next .nuxt .output .svelte-kit .astro .turbo .vite .parcel-cache .gradle .build _build .dart_tool DerivedData Pods
  .terraform test-results playwright-report .DS_Store .coverage .eslintcache`.split(/\s+/),
);
const BUILT_ENDING =
  /\.(?:pyc|o|exe|class|tmp|swp|log|pid|tsbuildinfo|egg-info)$|(?:^|\/)bin\/(?:Debug|Release)(?:\/|$)/;
const SCRATCH_NAME = /(?:^|[/_.-])(?:tmp|scratch)[_.-][^/]*$/;
const NOTHING: DeleteScope = { only: [], spared: [] };
const GIT_LOCK = /\/\.git\/.+\.lock$/;

export function deleteGuard(
  settings: Settings,
  flags: PromptFlags,
  call: GuardCall,
  facts: GuardFacts,
): Verdict | undefined {
  const ordered = flags.orders.includes("delete") ? flags.deletes : NOTHING;
  if (!ordered) return undefined;
  const removals = commandsOf(call.command ?? "").flatMap(removalsOf);
  if (removals.length > MAX_TARGETS) return deny("more paths than can be checked", "Delete fewer at a time, or ask");
  let doubt: Verdict | undefined;
  for (const removal of removals) {
    const path = locate(removal.target, [call.cwd, ...removal.folders], facts);
    const verdict = judge(path, removal, ordered, settings, facts);
    if (verdict?.kind === "deny") return verdict;
    doubt ??= verdict;
  }
  return doubt;
}

function judge(
  path: string,
  { names, olderThanDays = 0 }: Removal,
  ordered: DeleteScope,
  settings: Settings,
  facts: GuardFacts,
): Verdict | undefined {
  const inProject = (file: string) => beneath(facts.top, file) ?? beneath(facts.userHome, file) ?? file;
  const isProtected = pathMatcher(settings.protected, facts);
  const isListed = pathMatcher(settings.disposable, facts);
  const isBuilt = (name: string) =>
    BUILT_ENDING.test(name) || SCRATCH_NAME.test(name) || name.split("/").some((part) => BUILT.has(part));
  const isDisposable = (file: string) =>
    isListed(file) ||
    GIT_LOCK.test(file) ||
    isTemporary(file, facts) ||
    (isBuilt(inProject(file)) && !isProtected(file));
  if (path.length > MAX_PATH_CHARS) return deny("a path too long to check");
  if (isDisposable(path) || names?.every(isBuilt)) return undefined;
  if (ordered.spared.length === 0 && covers(ordered, path)) return undefined;
  if (/[$`]/.test(inProject(path)))
    return deny("files that only the running shell could name", "Name the paths in full, or ask");
  if (isProtected(path) && !covers(ordered, path)) return deny(`${inProject(path) || path}, which is protected`);

  const parts = path.split("/");
  const firstGlob = parts.findIndex((part) => /[*?[]/.test(part));
  const root = firstGlob < 0 ? path : parts.slice(0, firstGlob).join("/") || "/";
  // Brackets are as often part of a name, as in app/[id]/page.tsx; picomatch tries both readings.
  const partMatchers = parts.map((part) => picomatch(part || "/", { noextglob: true, nonegate: true }));
  const isOnPath = (file: string) =>
    firstGlob < 0 ||
    file.split("/").every((part, at) => at < firstGlob || parts[at] === "**" || (partMatchers[at]?.(part) ?? true));
  const isNamed = names ? picomatch(names, { dot: true, nocase: true }) : () => true;
  for (const file of facts.filesAt(root, (folder) => isOnPath(folder) && !isDisposable(folder))) {
    const below = file.path.split("/").slice(parts.length - 1);
    if (!isOnPath(file.path) || !below.some((part) => isNamed(part)) || isDisposable(file.path)) continue;
    const ageDays = (facts.now - (file.changedAt ?? Number.NEGATIVE_INFINITY)) / DAY_MS;
    if (covers(ordered, file.path) || (olderThanDays > 0 && ageDays < olderThanDays)) continue;
    if (isProtected(file.path)) return deny(`${inProject(file.path)}, which is protected`);
    if (ageDays < settings.recentDays)
      return deny(`${inProject(file.path)}, which changed in the last ${settings.recentDays} days`);
  }
  return facts.partial
    ? { kind: "cannot-tell", reason: `The age of ${inProject(path) || path} is not known.` }
    : undefined;
}

function deny(what: string, instead = "Leave it in place, or ask"): Verdict {
  return {
    kind: "deny",
    subject: `deleting ${what}`,
    reason: `delete-guard: this would delete ${what}, and the user's latest message gives no order to delete that. Nothing in this call was run. ${instead} the user: "Shall I delete …?". Do not remove it another way.`,
  };
}
