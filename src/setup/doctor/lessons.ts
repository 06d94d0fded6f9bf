import { shownId } from "../../lessons/lesson.ts";
import { readWithTeams } from "../../team/with-team.ts";
import { plural } from "../../text/plural.ts";
import type { Installation } from "../launcher/launcher.ts";
import { HOOKS_MISSING, HOOKS_OFF, reachFinder, whyUnreachable } from "../lesson-reach.ts";
import { type Check, ok, warning } from "./check.ts";
import { checkTeams } from "./team.ts";

/** Names every lesson that reaches no agent, and every one with a part that cannot work. */
export function checkLessons(installation: Installation): Check[] {
  const decisions = readWithTeams(installation.store, installation.host);
  const reachOf = reachFinder(installation, decisions);
  const active = decisions.lessons.filter(({ status }) => status === "active");
  const waitingForHooks: string[] = [];
  const checks: Check[] = [];
  for (const lesson of active) {
    const reach = reachOf(lesson);
    const name = `Lesson ${shownId(lesson)}, "${lesson.summary}"`;
    const edit = lesson.team
      ? `Change it in ${lesson.team}`
      : `Change it with: toldyou lessons edit ${shownId(lesson)}`;
    const needsHooks = reach.agents.some(({ how }) => how.startsWith(HOOKS_MISSING) || how.startsWith(HOOKS_OFF));
    if (!reach.reachable && needsHooks) waitingForHooks.push(`"${lesson.summary}"`);
    if (!reach.reachable && !needsHooks) {
      const remedy = reach.faults.length > 0 ? edit : `${edit}, or write it into a file with: toldyou lessons export`;
      checks.push(warning("lessons", `${name}, reaches no agent. ${whyUnreachable(reach)}`, remedy));
    } else if (reach.faults.length > 0) checks.push(warning("lessons", `${name}: ${reach.faults.join("; ")}`, edit));
  }
  // They share one cause, which is no fault of any of them.
  if (waitingForHooks.length > 0) {
    const message = `Without running hooks, these reach no agent: ${waitingForHooks.join(", ")}`;
    checks.push(warning("lessons", message, "See what the hooks lack with: toldyou hooks status"));
  }
  if (checks.length === 0 && active.length > 0) {
    checks.push(ok("lessons", `${plural(active.length, "lesson")}, each of which reaches an agent`));
  }
  return [...checks, ...checkTeams(decisions)];
}
