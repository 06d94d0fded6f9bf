import { diffArrays } from "diff";
import { oneLine } from "../text/terminal-safe.ts";
import { labelledCheck } from "./check.ts";
import { type Decisions, type LessonEntry, lessonAfter } from "./journal-fold.ts";
import { type Lesson, labelledTriggers, type Rule } from "./lesson.ts";
import { describeOpportunity } from "./opportunity-text.ts";
import { describeScope } from "./scope.ts";

export interface DiffLine {
  change: "added" | "removed";
  text: string;
}

/** One decision about a lesson, and what it changed. */
export interface Step {
  entry: string;
  at: string;
  action: LessonEntry["action"];
  /** The lesson as it stood afterwards. */
  lesson: Lesson;
  diff: DiffLine[];
}

/** Oldest first. */
export function lessonHistory({ standing }: Decisions, id: string): Step[] {
  const steps: Step[] = [];
  for (const entry of standing) {
    if (!("lesson" in entry) || entry.lesson !== id) continue;
    const before = steps.at(-1)?.lesson;
    const lesson = lessonAfter(entry, before);
    if (!lesson) continue;
    const diff = diffLines(before ? lessonLines(before) : [], lessonLines(lesson));
    steps.push({ entry: entry.id, at: entry.at, action: entry.action, lesson, diff });
  }
  return steps;
}

function diffLines(before: string[], after: string[]): DiffLine[] {
  return diffArrays(before, after)
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) => value.map((text): DiffLine => ({ change: added ? "added" : "removed", text })));
}

function lessonLines(lesson: Lesson): string[] {
  const evidence = lesson.bases.map(
    ({ candidate, moments }) =>
      `evidence: ${moments.length} from ${candidate ? `candidate ${candidate}` : "your history"}`,
  );
  return [...ruleLines(lesson), `since: ${lesson.acceptedAt}`, ...evidence];
}

function ruleLines(rule: Rule): string[] {
  return ruleFields(rule).map(([name, value]) => `${name}: ${value}`);
}

/** A rule as labelled, terminal-safe values, one trigger to a row. */
export function ruleFields(rule: Rule): [name: string, value: string][] {
  const fields: [string, string][] = [
    ["summary", rule.summary],
    ["problem", rule.problem],
    ["solution", rule.solution],
    ["type", rule.type],
    ["priority", String(rule.priority)],
    ["scope", describeScope(rule)],
    ["stacks", rule.stacks.join(", ")],
    ["agents", rule.agents.join(", ")],
    ...labelledTriggers(rule.triggers),
    ...labelledCheck(rule.check),
    ["a chance is", rule.opportunity ? describeOpportunity(rule.opportunity) : ""],
  ];
  return fields.filter(([, value]) => value).map(([name, value]) => [name, oneLine(value)]);
}
