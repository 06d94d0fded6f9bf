import { describeCheck } from "../../lessons/check.ts";
import { type LessonType, labelledTriggers, type Rule } from "../../lessons/lesson.ts";
import { describeScope } from "../../lessons/scope.ts";
import { field, hanging, LABEL_CELLS, paragraph, type Row } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";

export const TYPE_MEANINGS: Record<LessonType, string> = {
  protocol: "tells the agent at the start of each session",
  hint: "tells the agent when a trigger matches",
  nudge: "stops the first matching call, and says why",
  check: "sends the agent back once if it skipped a step",
  guard: "stops every matching call",
};

const NO_SOLUTION = "No fix was seen. Press a to type what the agent should do instead.";

const isSame = (text: string, summary: string) => text === summary || text === `${summary}.`;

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
    ...(isSame(solution, summary) ? [] : field("solution", solution || span(NO_SOLUTION, "notable"), width)),
    ...(isSame(problem, summary) ? [] : field("problem", problem, width)),
    ...field("applies", `in ${where}; ${TYPE_MEANINGS[type]}`, width),
    ...(type === "check" && rule.check ? field("check", span(describeCheck(rule.check), "notable"), width) : []),
    ...patterns.flatMap(([label, trigger], index) =>
      hanging(
        dim(index > 0 ? "or" : "trigger"),
        LABEL_CELLS,
        [span(`${label} matches “`), span(trigger, "notable"), span("”")],
        width,
      ),
    ),
  ];
}
