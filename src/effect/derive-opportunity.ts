import type { Lesson, Triggers } from "../lessons/lesson.ts";
import { watchesCalls } from "../lessons/trigger-faults.ts";

export const EVERY_PROMPT: Triggers = {};
const PROGRAM_AND_SUBCOMMANDS = /^[a-z][\w-]*(?: [a-z][\w:-]*){0,2}(?= |$|[.(\\[])/;
const FAILURE_WORDS = /\b(?:fails?|failed|errors?|not found|crash|unknown|denied)/i;
const REPLACEMENT_WORDS = /\b(?:instead|rather than)\b/i;
const BAN = /\b(?:not|never|don['’]?t|avoid|stop|instead of|rather than)\b((?:`[^`\n]*`|[^.,;\n]|\.\w)*)/gi;
// "Never commit without the linter" forbids no commit.
const CONDITION = /\b(?:without|before|until|unless|forget|skip)\b/i;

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
  if (type === "guard" || (commandPatterns.length > 0 && REPLACEMENT_WORDS.test(solution))) return true;
  const wordsOf = (text: string): string[] =>
    text
      .toLowerCase()
      .replace(/\\\w/g, " ")
      .match(/[a-z]{2,}/g) ?? [];
  const watched = wordsOf([...commandPatterns, ...pathPatterns, ...toolNames].join(" "));
  const bans = Array.from(`${summary}\n${solution}`.matchAll(BAN), ([, banned = ""]) => banned);
  return bans.some((ban) => !CONDITION.test(ban) && wordsOf(ban).some((word) => watched.includes(word)));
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
