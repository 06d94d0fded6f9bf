import { type Command, Option } from "commander";
import { CHECK_LISTS } from "../../lessons/check.ts";
import { LESSON_TYPES, TRIGGER_KINDS, TRIGGER_LABELS, type Triggers } from "../../lessons/lesson.ts";
import { parseOpportunity } from "../../lessons/opportunity-text.ts";

export interface RuleFlags
  extends Partial<Record<(typeof TRIGGER_LABELS)[keyof Triggers] | (typeof CHECK_LISTS)[number], string[]>> {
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
  atFinish?: boolean;
  ranAll?: boolean;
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
    .option("--when <glob>", "a check: after an edit to such a file", collect)
    .option("--ran <regex>", "a check: such a command must have succeeded since", collect)
    .option("--changed <glob>", "a check: or such a file must be edited too", collect)
    .option("--before <what>", "a check: also before a commit, a push, or a command that matches", collect)
    .option("--at-finish", "a check: before the agent finishes (the default)")
    .option("--ran-all", "a check: each of those given with --ran and --changed is needed")
    .option("--no-at-finish", "a check: only before those commands")
    .option("--opportunity <what>", "when it could be broken: auto, prompts, command:REGEX, path:GLOB, …", collect);
}

/** The fields that the flags set. A flag for a trigger or a check replaces only its own list of the `current` ones. */
export function flaggedFields(flags: RuleFlags, current: { triggers?: unknown; check?: unknown } = {}): object {
  const ofCheck = [
    ...CHECK_LISTS.map((name) => [name, flags[name]]),
    ["all", flags.ranAll],
    ["atFinish", flags.atFinish],
  ].filter(([, value]) => value !== undefined);
  const check = ofCheck.length > 0 ? { ...Object(current.check), ...Object.fromEntries(ofCheck) } : undefined;
  const { summary, problem, solution, type = check && "check", priority, stacks, agents, opportunity } = flags;
  const given = TRIGGER_KINDS.map((kind) => [kind, flags[TRIGGER_LABELS[kind]]]).filter(([, list]) => list);
  const triggers = given.length > 0 ? { ...Object(current.triggers), ...Object.fromEntries(given) } : undefined;
  const scope = flags.global ? null : flags.scope;
  const fields = { summary, problem, solution, type, priority, scope, stacks, agents, triggers, check };
  return {
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
    ...(opportunity && { opportunity: parseOpportunity(opportunity) }),
  };
}
