import { describeCheck } from "../../lessons/check.ts";
import { type LessonType, labelledTriggers, type Rule } from "../../lessons/lesson.ts";
import { describeScope } from "../../lessons/scope.ts";
import { field, paragraph, type Row } from "../lines/rows.ts";
import { span } from "../lines/span.ts";

export const TYPE_MEANINGS: Record<LessonType, string> = {
  protocol: "said at the start of each session",
  hint: "said when a trigger matches",
  nudge: "turns the first matching call back",
  check: "sends the agent back once if it skipped a step",
  guard: "denies every matching call",
};

const NO_SOLUTION = "No fix was seen. Press a to type what the agent should do instead.";

export function summaryRows({ summary }: Pick<Rule, "summary">, width: number): Row[] {
  return paragraph(span(summary, "bold"), width);
}

/** All of a rule but its summary, and never cut: nobody should accept words that they were not shown. */
export function ruleRows(rule: Rule, width: number): Row[] {
  const { summary, problem, solution, type, stacks, agents, triggers } = rule;
  const where = [describeScope(rule), ...stacks, ...agents].join(", ");
  const keywords = triggers.keywords?.join(", ");
  const patterns = labelledTriggers({ ...triggers, keywords: keywords ? [keywords] : [] });
  return [
    ...field("problem", problem, width),
    ...(solution === summary ? [] : field("solution", solution || span(NO_SOLUTION, "notable"), width)),
    ...field("applies", `as a ${type}, in ${where}`, width),
    ...(type === "check" && rule.check ? field("check", span(describeCheck(rule.check), "notable"), width) : []),
    ...patterns.flatMap(([label, trigger]) => field(label, span(trigger, "notable"), width)),
  ];
}
