import { countFamilies } from "../../history/families/count-families.ts";
import { baseName } from "../../projects/folder-name.ts";
import { CAUSES } from "../../signals/failures/causes.ts";
import type { Failure } from "../../signals/failures/failure.ts";
import type { PlacedFailure } from "../../signals/failures/read-failures.ts";
import { groupBy } from "../../text/group-by.ts";

/** Failures with one cause. */
export interface Group {
  /** What they have in common: their error, or what mended them. */
  signature: string;
  /** Oldest first. */
  failures: PlacedFailure[];
}

/** The items grouped by a key, without those whose key is empty: the largest group first, and equals by their key. */
export function commonest<Item>(items: Item[], keyOf: (item: Item) => string): [key: string, items: Item[]][] {
  const groups = [...groupBy(items, keyOf)].filter(([key]) => key !== "");
  return groups.sort(([a, ours], [b, theirs]) => theirs.length - ours.length || (a < b ? -1 : 1));
}

export const oldestFirst = (a: Failure, b: Failure) => a.time - b.time || (a.id < b.id ? -1 : 1);

export const SETS_UP_A_PROJECT = /^(?:through|from|after) /;
const nameOf = (word: string) => word.replace(/=.*/s, "");

/** What a fix changed, if that would mend other commands in the same way. Otherwise "". */
export function changeKey({ fix, command, cause, subject }: Failure): string {
  if (cause === "unknown flag") return subject.startsWith("--") && subject.length > 2 ? `without ${subject}` : "";
  if (!fix || cause === "wrong folder" || cause?.startsWith("sandbox ")) return "";
  const { kind, added, removed } = fix;
  const [first = ""] = added;
  switch (kind) {
    case "runner":
      // `uv run --extra dev` and `uv run` are one lesson.
      return `through ${added
        .filter((word) => !word.startsWith("-"))
        .slice(0, 2)
        .join(" ")}`;
    case "program":
      // `.venv/bin/python` and `.venv/bin/pytest` are one lesson.
      return /[/\\]/.test(first)
        ? `from ${first.slice(0, -baseName(first).length)}`
        : `as ${added.join(" ") || `itself, without ${removed}`}`;
    case "environment":
      return added.length > 0 ? `with ${added.map(nameOf).sort()}` : `without ${removed.map(nameOf).sort()}`;
    case "step":
      return `after ${added
        .filter((word) => !word.startsWith("-"))
        .map(nameOf)
        .slice(0, 3)
        .join(" ")}`;
    case "sandbox":
      return `${command.head.split(" ")[0]} outside the sandbox`;
    case "arguments": {
      const flags = added.filter((word) => /^--\w/.test(word)).map(nameOf);
      return flags.length > 0 ? `${command.head.split(" ")[0]} with ${flags.sort()}` : "";
    }
    default:
      return "";
  }
}

/** The change that mended at least half of those that were mended, or "". */
export function usualChange(failures: PlacedFailure[]): string {
  const [[key, mended] = ["", []]] = commonest(failures, changeKey);
  return 2 * mended.length >= failures.filter(({ fix }) => fix).length ? key : "";
}

const within = ({ local, project }: PlacedFailure, key: string) => (key && local ? `${key} in ${project}` : key);
const kinOf = (failure: PlacedFailure) => within(failure, failure.kin);
const usualKin = (failures: PlacedFailure[]) => commonest(failures, kinOf)[0]?.[0] ?? "";
const isLone = (group: Group) => countFamilies(group.failures.filter(({ hidden }) => !hidden)) < 2;

/**
 * Groups failures by their error, then joins the groups that one change mended, and then finds the rest their kin.
 * Each step is one pass over keys, and a group has one key in each, so a stray fix cannot chain two causes together.
 * The result does not depend on the order of `failures`.
 */
export function groupFailures(failures: PlacedFailure[]): Group[] {
  const byError = commonest(withSilentOnes(failures), (failure) => within(failure, failure.signature)).flatMap(
    byChange,
  );
  const byFix = joined(byError, ({ change, signature }) => change || signature);

  const hosts = new Map<string, string>();
  for (const { signature, change, failures: own } of byFix) {
    // These changes set up a whole program, so they are likely to mend its failures that nobody retried.
    if (!SETS_UP_A_PROJECT.test(change)) continue;
    for (const kin of own.map(kinOf)) if (kin && !hosts.has(kin)) hosts.set(kin, signature);
  }
  const hosting = new Set(hosts.values());
  const byKin = joined(byFix, (group) => {
    const kin = usualKin(group.failures);
    if (group.change && !isLone(group)) return group.signature;
    const host = group.failures.some(({ fix }) => fix) ? undefined : hosts.get(kin);
    if (host) return host;
    return kin && isLone(group) && !hosting.has(group.signature) ? kin : group.signature;
  });
  // With no fix, a known cause gets the same advice in every project that it recurs in.
  const byAdvice = joined(withoutNamedTwins(byKin), (group) => {
    const [first] = group.failures;
    const isAlike = group.failures.every(({ cause, signature }) => cause && signature === first?.signature);
    if (!first?.cause || !isAlike || group.change || first.cause === "missing path") return group.signature;
    // A name that failed once says too little of its project to be a rule for others.
    return isLone(group) && CAUSES[first.cause].sharing ? group.signature : first.signature;
  });
  return byAdvice.map(({ signature, failures: own }) => ({ signature, failures: own.sort(oldestFirst) }));
}

/** Where a project has one lesson for whichever name is at fault, a single name's lesson would say the same again. */
function withoutNamedTwins(groups: Keyed[]): Keyed[] {
  const usualCause = ({ failures }: Group) => commonest(failures, ({ cause }) => cause ?? "")[0]?.[0];
  const causeOf = new Map(groups.filter((group) => !isLone(group)).map((one) => [one.signature, usualCause(one)]));
  return joined(groups, ({ signature, change, failures }) => {
    const kin = usualKin(failures);
    const isTwin = !change && failures.every(({ cause, local, fix }) => local && !fix && cause === causeOf.get(kin));
    return isTwin ? kin : signature;
  });
}

/** Behind `2>/dev/null` a failure says nothing, but a flag that the same command has refused elsewhere explains it. */
function withSilentOnes(failures: PlacedFailure[]): PlacedFailure[] {
  const refusals = failures.filter(({ cause }) => cause === "unknown flag").sort(oldestFirst);
  const byFlag = new Map(refusals.map((one) => [`${one.command.head} ${one.subject}`, one]));
  return failures.map((failure) => {
    const { head, words } = failure.command;
    const like = failure.line === "" && words.map((word) => byFlag.get(`${head} ${word}`)).find(Boolean);
    if (!like) return failure;
    const { cause, subject, signature, kin, local, avoidable } = like;
    return { ...failure, cause, subject, signature, kin, local, avoidable };
  });
}

interface Keyed extends Group {
  change: string;
}

/** One error, apart for projects that mend it differently: `uv run` in one and `poetry run` in another. */
function byChange([signature, failures]: [string, PlacedFailure[]]): Keyed[] {
  const projects = [...groupBy(failures, ({ project }) => project).values()];
  const parts = projects.map((own) => ({ signature, failures: own, change: usualChange(own) }));
  const changes = commonest(parts, ({ change }) => change);
  // A runner or a step belongs to its project, and may be wrong in one where it was never tried.
  const isApart = changes.length > 1 || changes.some(([change]) => SETS_UP_A_PROJECT.test(change));
  return isApart ? parts : [{ signature, failures, change: usualChange(failures) }];
}

function joined(groups: Keyed[], keyOf: (group: Keyed) => string): Keyed[] {
  return commonest(groups, keyOf).map(([signature, parts]) => ({
    signature,
    failures: parts.flatMap(({ failures }) => failures),
    change: parts.some(({ change }) => change === signature) ? signature : "",
  }));
}
