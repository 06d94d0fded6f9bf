import type { Rule } from "../../lessons/lesson.ts";
import { baseName } from "../../projects/folder-name.ts";
import { isFlag } from "../../signals/failures/change.ts";
import { type Command, type Failure, type Fix, GAP } from "../../signals/failures/failure.ts";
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

/** `gradlew` stands for `gradlew build` too. */
function headsOf(failures: Failure[]): string[] {
  const heads = distinct(failures, ({ command }) => command.head);
  return heads.filter((head) => !heads.some((shorter) => head.startsWith(`${shorter} `)));
}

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
  const error = line ? quoteError(line, message) : "no message";
  const fails = `${quoteCommand(command, [subject, ...(fix?.removed ?? [])])} fails with ${error}`;
  const known = cause ? ADVICE[cause] : undefined;
  const problem = `${fails}. ${known?.reason ?? ""}`.trim();
  const sameCause = failures.filter((failure) => failure.cause === cause);
  const general = known?.advice && filled(known.advice, sameCause);
  const isSpecific = fix && (!general || saysMore(typical, fix));
  const advice = isSpecific ? adviceFrom(typical, fix, failures, error) : general;
  if (!advice) return { summary: fails, problem, solution: "" };

  const worked = fix && whatWorked(typical, fix);
  const otherwise = line && !advice.includes(error) && `otherwise it fails with ${error}`;
  const proof = fix?.kind === "arguments" ? worked : otherwise;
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

/** Whether a fix says more than the advice that is known for its cause. */
function saysMore({ cause, subject }: Failure, { kind, command }: Fix): boolean {
  if (cause === "unknown flag") return command.words.includes(subject);
  return cause === "unknown command" || cause === "missing program" || (SETS_UP.has(kind) && cause !== "wrong folder");
}

/** The change itself, as an order. */
function adviceFrom(typical: Failure, fix: Fix, failures: Failure[], error: string): string {
  const { kind, added, removed } = fix;
  const headList = headsOf(failures);
  const heads = listed(headList);
  const programs = distinct(failures, programOf);
  // The same command may pass as it is elsewhere, so some orders hold only once the error is seen.
  const when = `when ${heads} ${headList.length > 1 ? "fail" : "fails"} with ${error}`;
  switch (kind) {
    case "runner":
      return `Run ${listed(programs)} through ${inFull(added)}`;
    case "program": {
      if (!isWrongProgram(typical)) return `Use ${inFull(added)} ${when}`;
      const folder = /^from (.*)/s.exec(changeKey(typical))?.[1];
      if (folder && programs.length > 1) return `Run ${listed(programs)} from ${inFull([folder])}`;
      if (added.length === 0)
        return `Run ${inFull(fix.command.head.split(" ").slice(0, 1))} without ${inFull(removed)}`;
      return `Use ${inFull(added)} instead of ${listed(programs, "or")}`;
    }
    case "environment":
      return added.length > 0 ? `Set ${inFull(added)} for ${heads}` : `Do not set ${inFull(removed)} for ${heads}`;
    case "step":
      return `Run ${inFull(added)} before ${heads}`;
    case "sandbox":
      return `Ask to run ${heads} outside the sandbox from the start`;
    case "folder":
      return `Change to the folder that holds its files ${when}`;
    case "quoting":
      return `Quote the arguments as in ${inFull(added)} ${when}`;
    case "arguments":
      return adviceOnArguments(typical, fix, failures, when);
  }
}

const inFull = (words: string[]) => code(cut(words.map(fromHome).join(" "), MAX_CHANGE_CHARS));

function adviceOnArguments(typical: Failure, fix: Fix, failures: Failure[], when: string): string {
  const { cause, subject, command } = typical;
  const { added, removed } = fix;
  const path = added.find((word) => baseName(word) === baseName(subject)) ?? added[0];
  if (cause === "missing path" && path) return `Use ${inFull([path])} instead of ${inFull([subject])}`;
  if (cause === "missing program") return `Leave out ${inFull(removed)}`;
  if (cause === "unknown command" && fix.command.head !== command.head) {
    return `Use ${code(fix.command.head)} instead of ${code(command.head)}`;
  }
  if (cause === "unknown flag") {
    const place = added.includes("--") ? "after `--`" : "where this command has it";
    return `Give ${code(subject)} to ${code(command.head)} ${place}`;
  }
  // Where a flag changed, other operands are likely to belong to the task.
  const flagsChanged = [...added, ...removed].some(isFlag);
  if (cause === "wrong arguments" && !flagsChanged) {
    return `${added.length < removed.length ? "Pass fewer arguments" : "Pass the arguments as the usage gives them"} ${when}`;
  }
  const telling = (changed: string[], { words }: Command) =>
    flagsChanged
      ? changed.filter(isFlag).map((flag) => withValue(flag, changed, words))
      : changed.map((value) => withFlag(value, words));
  // A value that was another each time belongs to its task.
  const alike = failures.filter((failure) => fixKey(failure) === fixKey(typical));
  const varies = (word: string) => 2 * alike.filter((one) => one.fix?.added.includes(word)).length <= alike.length;
  const general = (given: string) => {
    const [, flag, value = ""] = /^(-\S+) (.*)/s.exec(given) ?? [];
    return flag && varies(value) ? `${flag} ${GAP}` : given;
  };
  const [came, went] = [telling(added, fix.command).map(general), telling(removed, command)];
  if (came.join() === "--") return `Separate the arguments with \`--\` ${when}`;
  if (came.length > 0) return `Pass ${listed(came)}${went.length > 0 ? ` instead of ${listed(went)}` : ""} ${when}`;
  return went.length > 0 ? `Leave out ${listed(went)} ${when}` : `Change the order of the arguments ${when}`;
}

function withFlag(value: string, words: string[]): string {
  const flag = words[words.indexOf(value) - 1] ?? "";
  return isFlag(flag) ? `${flag} ${value}` : value;
}

function withValue(flag: string, changed: string[], words: string[]): string {
  const value = words[words.indexOf(flag) + 1] ?? "";
  return flag !== "--" && changed.includes(value) && !isFlag(value) ? `${flag} ${value}` : flag;
}

function filled(template: string, failures: Failure[]): string {
  const all = (textOf: (failure: Failure) => string) => listed(distinct(failures, textOf), "or") || "it";
  return template
    .replace("{head}", () => listed(headsOf(failures), "or") || "it")
    .replace("{program}", () => all(({ command }) => command.head.split(" ")[0] ?? ""))
    .replace("{subject}", () => all(({ subject }) => subject));
}
