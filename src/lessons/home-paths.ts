import { escapeRegExp } from "../text/escape-regexp.ts";
import type { Rule, Triggers } from "./lesson.ts";

const USER_NAME = String.raw`(?!(?:Shared|Public|linuxbrew)\b)[\p{L}\p{N}_-]+(?:\\?\.[\p{L}\p{N}_-]+)*`;
// A regular expression may escape the slashes of a path.
const ANY_HOME = String.raw`(?:\\?/(?:home|Users)\\?/|(?:[A-Za-z]:|/mnt/[a-z]|/[a-z])[\\/]+Users[\\/]+)${USER_NAME}`;

export function homeAsTilde(text: string, userHome?: string): string {
  const own = userHome && userHome.length > 1 ? `${escapeRegExp(userHome)}(?![\\w-])|` : "";
  return text.replace(new RegExp(String.raw`(?<![\w.~*/)-])(?:${own}${ANY_HOME})`, "gu"), "~");
}

/** The rule with home folders written as `~`, so that it names no user and holds on other machines. */
export function withoutHomePaths(rule: Rule, userHome?: string): Rule {
  const plain = (text: string) => homeAsTilde(text, userHome);
  const inTriggers = (triggers: Triggers): Triggers =>
    Object.fromEntries(Object.entries(triggers).map(([kind, list]) => [kind, list.map(plain)]));
  return {
    ...rule,
    summary: plain(rule.summary),
    problem: plain(rule.problem),
    solution: plain(rule.solution),
    triggers: inTriggers(rule.triggers),
    ...(rule.opportunity && { opportunity: inTriggers(rule.opportunity) }),
  };
}
