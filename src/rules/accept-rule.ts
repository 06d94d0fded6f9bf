import type { Store } from "../home/home.ts";
import type { Rule } from "../lessons/lesson.ts";
import { type Actor, acceptLesson, RefusedError } from "../lessons/operations.ts";
import type { AuditedRule } from "./rule-audit.ts";

/** Makes a lesson of a written rule, whose words are the person's own. Throws a RefusedError. */
export function acceptRule(store: Store, { test }: AuditedRule, lesson: Rule, host: Actor) {
  if (lesson.type === "guard" && test?.first) {
    const reason = "the rule only says what must come first, and a guard would deny that step every time";
    throw new RefusedError({ ok: false, reasons: [reason] });
  }
  if (lesson.type === "check" && !lesson.check) {
    throw new RefusedError({
      ok: false,
      reasons: ["the rule and the history show no step that a check could ask for"],
    });
  }
  // What the rule bans is no moment for its check.
  return acceptLesson(
    store,
    lesson.type === "check" && !test?.first ? { ...lesson, triggers: {} } : lesson,
    { origin: "manual" },
    host,
  );
}
