import { type Command, Option } from "commander";
import { LESSON_TYPES, TRIGGER_KINDS, TRIGGER_LABELS, type Triggers } from "../../lessons/lesson.ts";
import { parseOpportunity } from "../../lessons/opportunity-text.ts";

export interface RuleFlags extends Partial<Record<(typeof TRIGGER_LABELS)[keyof Triggers], string[]>> {
  summary?: string;
  problem?: string;
  solution?: string;
  type?: string;
  priority?: number;
  scope?: string[];
  global?: boolean;
  stacks?: string[];
  agents?: string[];
  opportunity?: string[];
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const commaList = (value: string, earlier: string[] = []) => [
  ...earlier,
  ...value
    .replace(/\b(claude|react) (code|native)\b/gi, "$1-$2")
    .split(/[\s,]+/)
    .filter(Boolean),
];

export function withRuleFlags(command: Command): Command {
  return command
    .option("--summary <text>", "the lesson in one line")
    .option("--problem <text>", "what goes wrong")
    .option("--solution <text>", "what to do instead")
    .addOption(new Option("--type <type>", "how hard it pushes").choices(LESSON_TYPES))
    .option("--priority <1-10>", "higher is said first", Number)
    .addOption(new Option("--scope <a,b>", "only in these projects").argParser(collect).conflicts("global"))
    .option("--global", "in all projects")
    .option("--stacks <a,b>", "only in these stacks", commaList)
    .option("--agents <a,b>", "only for these agents", commaList)
    .option("--command <regex>", "trigger on a command", collect)
    .option("--path <glob>", "trigger on a file read or written", collect)
    .option("--tool <name>", "trigger on a tool", collect)
    .option("--error <regex>", "trigger on a failed call's output", collect)
    .option("--keyword <word>", "trigger on a prompt", collect)
    .option("--opportunity <what>", "when it could be broken: auto, prompts, command:REGEX, path:GLOB, …", collect);
}

/** The fields that the flags set. A trigger flag replaces the `current` triggers of its kind only. */
export function flaggedFields(flags: RuleFlags, current: unknown): object {
  const { summary, problem, solution, type, priority, stacks, agents, opportunity } = flags;
  const given = TRIGGER_KINDS.map((kind) => [kind, flags[TRIGGER_LABELS[kind]]]).filter(([, list]) => list);
  const triggers = given.length > 0 ? { ...Object(current), ...Object.fromEntries(given) } : undefined;
  const scope = flags.global ? null : flags.scope;
  const fields = { summary, problem, solution, type, priority, scope, stacks, agents, triggers };
  return {
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
    ...(opportunity && { opportunity: parseOpportunity(opportunity) }),
  };
}
