import type { ShellCommand } from "../../shell/commands.ts";
import type { PastCall } from "./failures.ts";
import { isAboutExistence, isAnError } from "./output.ts";
import { headOf, isReader, isScaffolding } from "./programs.ts";

const OUTAGE =
  /timed? ?out\b|ETIMEDOUT|ECONN(?:RESET|REFUSED)|connection (?:reset|refused|closed)|(?:failed|unable|couldn't|cannot) (?:to )?connect|could not resolve host|no such host|ENOTFOUND|rate limit|HTTP (?:401|429|5\d\d)|\b50[234] (?:Bad|Service|Gateway)|temporarily unavailable|stream error|no space left|bad credentials|\[rejected\]|non-fast-forward|possible to fast-forward|too many requests|internal (?:server )?error|address already in use|EADDRINUSE|database is locked|was deleted; shell cwd/i;
const KILLED = new Set([124, 130, 137, 143, 144]);

const CHECK_COMPLAINS =
  /\bFAIL(?:ED|URES?)?\b|\b\d+ (?:fail(?:ed|ing|ures?)?|errors?|problems?|issues?|offenses?)\b|Assertion|panicked at|^panic:|error(?:\[E\d+\]| (?:TS|CS)\d+)|\.\w{1,5}(?::\d+:\d+|\(\d+,\d+\)|:\[\d+,\d+\]|:\d+: (?:error|warning))|could not compile|[Cc]ompilation (?:failed|error)|[Ww]ould reformat|Code style issues|^Diff in |CONFLICT \(|(?:pre-commit|pre-push) (?:script|hook) (?:failed|exited)|^Traceback \(most recent|^Node\.js v\d|\.rb:\d+:in |^Exception in thread|^Unhandled exception|Fatal error: +Uncaught|^Failed! +-|\bAssert\.\w+(?:\(\))? [Ff]ail|^Test Run Failed|^not ok \d|[✗✖×] /m;
const CHECK =
  /test|spec|lint|check|build|clippy|\bvet\b|\btsc\b|mypy|pyright|ruff|rubocop|biome|fmt|format|compile|verify|validate|\bci\b/;
const ASKS =
  /^(?:view|show|status|list|ls|get|log|diff|grep|checks|describe|inspect|info|search|config|rev-parse|cat-file|check-ignore|merge-base|ls-files|watch|version|api)$/;

/** The outside world failed, or the command was stopped. */
export function isOutage({ exitCode }: PastCall, output: string): boolean {
  return KILLED.has(exitCode ?? 0) || (OUTAGE.test(output) && !isComplaint(output));
}

/** A test, compiler or linter found fault with the work, or the work crashed. */
export function isComplaint(output: string): boolean {
  return CHECK_COMPLAINS.test(output);
}

export function isCheck(command: ShellCommand): boolean {
  return CHECK.test(command.argv.slice(0, 4).join(" "));
}

export function onlyLooks(command: ShellCommand): boolean {
  return isReader(command) || headOf(command).some((word) => ASKS.test(word));
}

/** Failure was one of the answers that the command was run to get. */
export function isProbe(command: ShellCommand, errorLine: string): boolean {
  if (isReader(command) || isScaffolding(command) || command.argv.includes("--help")) return true;
  return onlyLooks(command) && (isAboutExistence(errorLine) || !isAnError(errorLine));
}
