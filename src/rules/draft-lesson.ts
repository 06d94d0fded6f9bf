import { basename } from "node:path";
import { FROM_WRITTEN_RULE } from "../lessons/files/stated.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import { type Rule, ruleOf } from "../lessons/lesson.ts";
import { summaryOf } from "../lessons/reword.ts";
import type { RuleTest } from "../lessons/rule-test.ts";
import { watchesCalls } from "../lessons/trigger-faults.ts";
import { asBan } from "./tests/read-rule.ts";

/** Intake refuses a shorter solution. */
const MIN_SOLUTION_CHARS = 20;

/** A rule as a lesson: a hint on the calls that its test forbids, or a protocol if it forbids none. */
export function draftLesson({ text, under, file, source }: WrittenRule, test: RuleTest | undefined): Rule {
  const name = basename(file);
  // A lesson is read without the title that a line such as "`git stash`" stood under.
  const said = asBan(text, under) || `${under.at(-1) ?? ""} ${text}`.trim();
  const triggers = test && watchesCalls(test.forbids) ? test.forbids : undefined;
  return ruleOf({
    summary: summaryOf(said),
    type: triggers ? "hint" : "protocol",
    problem: `${FROM_WRITTEN_RULE}: this rule of ${name} can be missed.`,
    solution: said.length < MIN_SOLUTION_CHARS ? `${said} (A rule of ${name}.)` : said,
    scopes: source.projects.map((project) => ({ name: project, keys: [] })),
    triggers,
  });
}
