import type { Rule } from "../../lessons/lesson.ts";
import { baseName } from "../../projects/folder-name.ts";
import { isFlag } from "../../signals/failures/change.ts";
import { type Failure, type Fix, GAP } from "../../signals/failures/failure.ts";
import { BYPASS } from "../../signals/failures/find-fix.ts";
import { ADVICE } from "./advice.ts";
import { changeKey, commonest } from "./group.ts";
import { code, cut, fromHome, listed, quoteCommand, quoteError, shortWord } from "./quote.ts";

const MAX_SUMMARY_CHARS = 200;
const MAX_CHANGE_CHARS = 120;
/** These change how a program is started, whatever its arguments. */
const SETS_UP = new Set(["runner", "program", "environment", "step"]);

const distinct = (failures: Failure[], textOf: (failure: Failure) => string) =>
  commonest(failures, textOf).map(([text]) => text);

export const programOf = ({ command }: Failure) => command.words[command.start] ?? "";

/** It was mended by another program or a runner, and the error is not about one of its operands, as a folder is to `cat`. */
export function isWrongProgram({ fix, command, line, cause }: Failure): boolean {
  const operands = command.words.slice(command.start + command.head.split(" ").length);
  const isAboutAnOperand = !cause && operands.some((word) => word.length > 2 && line.includes(`${word}:`));
  return fix?.kind === "runner" || (fix?.kind === "program" && !isAboutAnOperand);
}

/** What a fix changed, without the values that belong to one task. */
function fixKey(failure: Failure): string {
  const { fix } = failure;
  if (!fix) return "";
  const flags = (words: string[]) => words.filter(isFlag).map((flag) => flag.replace(/=.*/s, ""));
  return `${fix.kind} ${SETS_UP.has(fix.kind) ? changeKey(failure) : `${flags(fix.removed)} ${flags(fix.added)}`}`;
}

/** The plainest failure among those that were mended in the commonest way, or else that have the commonest error. */
export function typicalOf<One extends Failure>(failures: One[]): One {
  const [[, typical] = ["", failures]] = [...commonest(failures, fixKey), ...commonest(failures, (one) => one.message)];
  const clutter = ({ command, fix }: Failure) => [...command.words, ...(fix?.command.words ?? [])].join(" ").length;
  return typical.reduce((plainest, one) => (clutter(one) < clutter(plainest) ? one : plainest));
}

/** Words a mistake for an agent that never saw the conversation. The solution is "" if no fix was seen or is known. */
export function wordMistake(failures: Failure[]): Pick<Rule, "summary" | "problem" | "solution"> {
  const typical = typicalOf(failures);
  const { command, line, message, subject, cause, fix } = typical;
  const error = quoteError(line, message);
  const fails = `${quoteCommand(command, [subject, ...(fix?.removed ?? [])])} fails with ${error}`;
  const known = cause ? ADVICE[cause] : undefined;
  const problem = `${fails}. ${known?.reason ?? ""}`.trim();
  const sameCause = failures.filter((failure) => failure.cause === cause);
  const general = known?.advice && filled(known.advice, sameCause);
  const isSpecific = fix && (!general || (SETS_UP.has(fix.kind) && cause !== "wrong folder"));
  const advice = isSpecific ? adviceFrom(typical, fix, failures, error) : general;
  if (!advice) return { summary: fails, problem, solution: "" };

  const worked = fix && whatWorked(typical, fix);
  const proof = fix?.kind === "arguments" ? worked : !advice.includes(error) && `otherwise it fails with ${error}`;
  const summary = proof && advice.length + proof.length < MAX_SUMMARY_CHARS ? `${advice}; ${proof}` : advice;
  return {
    summary: cut(summary, 1.4 * MAX_SUMMARY_CHARS),
    problem,
    solution: `${advice}.${worked ? ` ${worked}.` : ""}`,
  };
}

function whatWorked({ subject }: Failure, { kind, command, added }: Fix): string {
  const words = command.words.map((word) => (BYPASS.test(word) ? GAP : word));
  const quoted = quoteCommand({ ...command, words }, kind === "step" ? [] : [subject, ...added]);
  if (kind === "folder" && added[0]) return `${quoted} worked in ${code(shortWord(added[0]))}`;
  return `${quoted} worked${kind === "step" ? " after that" : kind === "sandbox" ? " there" : ""}`;
}

/** The change itself, as an order. */
function adviceFrom(typical: Failure, fix: Fix, failures: Failure[], error: string): string {
  const { kind, added, removed } = fix;
  const heads = listed(distinct(failures, ({ command }) => command.head));
  const programs = distinct(failures, programOf);
  const words = (some: string[]) => code(cut(some.map(fromHome).join(" "), MAX_CHANGE_CHARS));
  // Where the same command has passed as it was, or may, the order holds only once the error is seen.
  const when = `When ${heads} ${heads.includes(" and ") ? "fail" : "fails"} with ${error},`;
  switch (kind) {
    case "runner":
      return `Run ${listed(programs)} through ${words(added)}`;
    case "program": {
      if (!isWrongProgram(typical)) return `${when} use ${words(added)} instead`;
      const folder = /^from (.*)/s.exec(changeKey(typical))?.[1];
      if (folder && programs.length > 1) return `Run ${listed(programs)} from ${words([folder])}`;
      if (added.length === 0) return `Run ${words(fix.command.head.split(" ").slice(0, 1))} without ${words(removed)}`;
      return `Use ${words(added)} instead of ${listed(programs, "or")}`;
    }
    case "environment":
      return added.length > 0 ? `Set ${words(added)} for ${heads}` : `Do not set ${words(removed)} for ${heads}`;
    case "step":
      return `Run ${words(added)} before ${heads}`;
    case "sandbox":
      return `Ask to run ${heads} outside the sandbox from the start`;
    case "folder":
      return `${when} run it from the folder that holds its files`;
    case "quoting":
      return `${when} quote its arguments as in ${words(added)}`;
    case "arguments": {
      const path = added.find((word) => baseName(word) === baseName(typical.subject)) ?? added[0];
      if (typical.cause === "missing path" && path)
        return `Use ${words([path])} instead of ${words([typical.subject])}`;
      if (typical.cause === "missing program") return `Leave out ${words(removed)}`;
      const [came, went] = [added.filter(isFlag), removed.filter(isFlag)];
      if (came.length > 0) return `${when} pass ${listed(came)}${went.length > 0 ? ` instead of ${listed(went)}` : ""}`;
      if (went.length > 0) return `${when} leave out ${listed(went)}`;
      if (added.length === 0) return `${when} leave out ${listed(removed)}`;
      return `${when} pass ${listed(added)}${removed.length > 0 ? ` instead of ${listed(removed)}` : ""}`;
    }
  }
}

function filled(template: string, failures: Failure[]): string {
  const all = (textOf: (failure: Failure) => string) => listed(distinct(failures, textOf), "or") || "it";
  return template
    .replace("{head}", () => all(({ command }) => command.head))
    .replace("{program}", () => all(({ command }) => command.head.split(" ")[0] ?? ""))
    .replace("{subject}", () => all(({ subject }) => subject));
}
