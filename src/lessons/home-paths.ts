import { homeAsTilde } from "../text/home-as-tilde.ts";
import type { Rule, Triggers } from "./lesson.ts";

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
