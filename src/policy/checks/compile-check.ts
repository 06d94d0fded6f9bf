import { type Check, NAMED_COMMANDS } from "../../lessons/check.ts";
import type { Triggers } from "../../lessons/lesson.ts";
import { compileMatcher } from "../compile-matcher.ts";
import type { CompiledCheck } from "./progress.ts";

/** A check's command triggers name further commands that wait for it. Throws a SyntaxError on an invalid pattern. */
export function compileCheck(check: Check, { commandPatterns = [] }: Triggers = {}): CompiledCheck {
  const paths = (pathPatterns: string[] = []) => compileMatcher({ triggers: { pathPatterns } }).paths;
  const commands = (patterns: string[] = []) => compileMatcher({ triggers: { commandPatterns: patterns } }).commands;
  const need = (ran?: string[], changed?: string[]) => ({ ran: commands(ran), changed: paths(changed) });
  const { ran = [], changed = [] } = check;
  return {
    when: paths(check.when),
    needs: check.all
      ? [...ran.map((one) => need([one])), ...changed.map((one) => need([], [one]))]
      : [need(ran, changed)],
    before: commands([...(check.before ?? []).map((one) => NAMED_COMMANDS.get(one) ?? one), ...commandPatterns]),
    atFinish: check.atFinish ?? true,
  };
}
