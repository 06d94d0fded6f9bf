import type { Lesson, Triggers } from "../lessons/lesson.ts";
import { watchesCalls } from "../lessons/trigger-faults.ts";
import { signedStems } from "../text/negation.ts";
import { clauses, sentences } from "../text/sentences.ts";
import { stem, words } from "../text/tokens.ts";

export const EVERY_PROMPT: Triggers = {};
const PROGRAM_AND_SUBCOMMANDS = /^[a-z][\w-]*(?: [a-z][\w:-]*){0,2}(?= |$|[.(\\[])/;
const FAILURE_WORDS = /\b(?:fails?|failed|errors?|not found|crash|unknown|denied)/i;
const CONDITION = /\b(?:before|until|unless|skip)\b/i;
const BAN = /\b(?:not|never|don['’]?t|avoid|stop|instead of|rather than)\b((?:`[^`\n]*`|[^.,;\n]|\.\w)*)/gi;

/** Whether a lesson is about calls that fail, not about something that the person keeps saying. */
export function isAboutFailure({ triggers, bases, problem }: Lesson): boolean {
  if (triggers.errorPatterns) return true;
  if (bases.some(({ kind }) => kind === "instruction")) return false;
  return watchesCalls(triggers) && (bases.some(({ kind }) => kind === "mistake") || FAILURE_WORDS.test(problem));
}

/**
 * What could count as an opportunity to break a lesson, narrowest first. A trigger that is the mistake itself will
 * not do: once the lesson works it never matches again, and success would look like no opportunity.
 */
export function opportunityChoices(lesson: Lesson): Triggers[] {
  const { errorPatterns, keywords, ...onCalls } = lesson.triggers;
  const attempts = attemptsAt(lesson);
  if (isAboutFailure(lesson)) {
    const anyUse = { toolNames: onCalls.toolNames ?? ["shell"] };
    return [...attempts, ...(onCalls.pathPatterns ? [onCalls] : []), anyUse];
  }
  const byCalls = forbidsItsTrigger(lesson) ? attempts : [onCalls].filter(watchesCalls);
  return [...byCalls, ...(keywords ? [{ keywords }] : []), EVERY_PROMPT];
}

function forbidsItsTrigger({ type, triggers, summary, solution }: Lesson): boolean {
  const { commandPatterns = [], pathPatterns = [], toolNames = [] } = triggers;
  if (type === "guard" || (commandPatterns.length > 0 && words(solution).includes("instead"))) return true;
  const patterns = [...commandPatterns, ...pathPatterns, ...toolNames].join(" ").replace(/\\\w/g, " ");
  const watched = words(patterns)
    .filter((word) => word.length > 1)
    .map(stem);
  return refusedStems(`${summary}\n${solution}`).some((word) => watched.includes(word));
}

/** "Never commit before the tests pass" forbids no commit. */
function refusedStems(text: string): string[] {
  const outright = sentences(text)
    .flatMap(clauses)
    .filter((clause) => !CONDITION.test(clause));
  return outright.flatMap(signedStems).flatMap((word) => (word.sign === -1 ? word.stem : []));
}

/** The wrong command and the right one, without their flags. Empty if only the wrong one can be told. */
function attemptsAt({ triggers, summary, solution }: Lesson): Triggers[] {
  const plain = (triggers.commandPatterns ?? []).map((pattern) =>
    pattern.replace(/^\^|\\b/g, "").replace(/\\s[+*]?/g, " "),
  );
  // With no pattern, the command that a summary opens with is not at fault itself, and will be run again.
  const named = plain.length === 0 ? headOf(/^`([^`]+)`/.exec(summary)?.[1] ?? "") : [];
  const wrong = [...plain.flatMap(headOf), ...named];
  const allowed = solution.replace(BAN, "");
  const spans = Array.from(allowed.matchAll(/`([^`]+)`/g), ([, code = ""]) => code);
  // Beside a whole command, a single quoted word is a flag's value or a name.
  const commands = spans.some((span) => span.includes(" ")) ? spans.filter((span) => span.includes(" ")) : spans;
  const kept = wrong.filter((head) => new RegExp(`\\b${head}\\b`).test(allowed));
  const right = [...commands.flatMap(headOf), ...kept, ...named];
  if (wrong.length === 0 || right.length === 0) return [];
  const heads = [...new Set([...wrong, ...right])];
  const shortest = heads.filter((head) => !heads.some((other) => other !== head && ` ${head} `.includes(` ${other} `)));
  return [{ commandPatterns: shortest.map((head) => `\\b${head}\\b`) }];
}

function headOf(command: string): string[] {
  return PROGRAM_AND_SUBCOMMANDS.exec(command)?.slice(0, 1) ?? [];
}
