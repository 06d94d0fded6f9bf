/** After an edit to a file of `when`, a command of `ran` must succeed, or a file of `changed` must be edited too. */
export interface Check {
  /** Globs. */
  when: string[];
  /** Regular expressions. */
  ran?: string[];
  /** Each entry of `ran` and `changed` is needed, and not just one. */
  all?: true;
  /** Globs. */
  changed?: string[];
  /** Commands that wait for it: "commit", "push" or a regular expression. */
  before?: string[];
  /** False if it holds only before those commands, and not at the end of a turn. */
  atFinish?: false;
}

export const CHECK_LISTS = ["when", "ran", "changed", "before"] as const;

/** The kind of trigger in whose form each list is written. */
export const CHECK_KINDS = {
  when: "pathPatterns",
  ran: "commandPatterns",
  changed: "pathPatterns",
  before: "commandPatterns",
} as const;

/** The check with each of its lists changed. An empty list is left out, and an empty `when` means any file. */
export function mapCheck(
  check: Partial<Omit<Check, "atFinish" | "all">> & { atFinish?: boolean; all?: boolean },
  change: (list: string[], name: (typeof CHECK_LISTS)[number]) => string[],
): Check {
  const lists = CHECK_LISTS.map((name) => [name, change(check[name] ?? [], name)] as const);
  const filled = Object.fromEntries(lists.filter(([, list]) => list.length > 0));
  return {
    when: ["**"],
    ...filled,
    ...(check.all && { all: true }),
    ...(check.atFinish === false && { atFinish: false }),
  };
}

export const NAMED_COMMANDS = new Map([
  ["commit", "^git commit(?: |$)"],
  ["push", "^git push(?: |$)"],
]);

export function labelledCheck(check: Check | undefined): [label: string, value: string][] {
  const listed = CHECK_LISTS.flatMap((list) => (check?.[list] ?? []).map((one): [string, string] => [list, one]));
  if (check?.all) listed.push(["needs all", "yes"]);
  if (check?.atFinish === false) listed.push(["at finish", "no"]);
  return listed;
}

/** A check as a sentence without its full stop. */
export function describeCheck({ when, ran = [], all, changed = [], before = [], atFinish }: Check): string {
  const either = (list: string[]) => list.join(" or ");
  const needed = (list: string[]) => list.join(all ? " and " : " or ");
  const needs = [
    ...(ran.length > 0
      ? [`a command matching ${all ? ran.join(" and one matching ") : either(ran)} must succeed`]
      : []),
    ...(changed.length > 0 ? [`${needed(changed)} must be edited too`] : []),
  ];
  const moments = [
    ...(atFinish === false ? [] : ["finishing"]),
    ...before.map((one) => (NAMED_COMMANDS.has(one) ? `a ${one}` : one)),
  ];
  return `after an edit to ${when.join() === "**" ? "any file" : either(when)}, ${needed(needs)} before ${either(moments)}`;
}
