import { mayMatch } from "../../policy/matcher.ts";
import { requiredText } from "../../policy/required-text.ts";
import type { ShellCommand } from "../../shell/commands.ts";
import type { DropReason } from "../draft.ts";
import type { Cause, Symptom } from "./causes/cause.ts";
import { KNOWN_CAUSES, RECURRING_ERROR, TOOL_ERROR, WRONG_SETUP } from "./causes/causes.ts";
import { culpritOf, hasWord, writtenWords } from "./culprit.ts";
import { commandsIn, type Failure } from "./failures.ts";
import { findFix, laterSuccesses } from "./find-fix.ts";
import { isCheck, isComplaint, isOutage, isProbe } from "./innocent.ts";
import { errorLine, isShort, plainOutput } from "./output.ts";

/** One occurrence of a mistake. */
export interface Slip extends Symptom {
  cause: Cause;
  /** The words of the output that show the cause, and the whole line that holds them. */
  said: string;
  line: string;
}

const WORDINGS = KNOWN_CAUSES.flatMap((cause) =>
  cause.says.map((wording) => ({
    cause,
    wording,
    pattern: { source: wording.source, needs: requiredText(wording.source) },
  })),
);

/** What a failed call was a slip of, or why it teaches nothing. */
export function diagnose(failure: Failure): Slip | DropReason {
  const { call } = failure;
  // An agent's own tools explain their errors, and the next call mends them: an unread file, a string not found.
  if (call.tool === "shell" ? call.error.startsWith("Blocked:") : !call.name.startsWith("mcp")) return "task-specific";
  const output = plainOutput(call.error);
  for (const { cause, wording, pattern } of WORDINGS) {
    const match = mayMatch(pattern, output) && wording.exec(output);
    const slip = match && knownSlip(failure, cause, match);
    if (slip) return slip;
  }
  const outage = isOutage(call, output);
  return unknownSlip(failure, output, outage) ?? (outage ? "not the agent's fault" : "honest failure");
}

function knownSlip(failure: Failure, cause: Cause, match: RegExpExecArray): Slip | undefined {
  const { input: output, index } = match;
  const { programs, faultyWord, blamesWord } = cause;
  const subject = match.slice(1).find(Boolean) ?? "";
  if (cause.typed && !cause.typed.test(failure.call.text)) return undefined;
  const able = commandsIn(failure.call).filter(({ program }) => programs?.test(program) ?? true);
  const faulty = faultyWord && able.find((command) => writtenWords(command).some((word) => faultyWord.test(word)));
  const command = faulty ?? culpritOf(able, output, subject);
  if (!command || (blamesWord && !hasWord(command, subject))) return undefined;
  const word = blamesWord ? asTyped(command, subject) : subject;
  const fix = findFix(failure, command, { ...cause, offender: blamesWord ? word : undefined });
  const symptom = { failure, output, command, subject: word, fix };
  if (cause.holds && !cause.holds(symptom)) return undefined;
  const [line = ""] = output.slice(output.lastIndexOf("\n", index) + 1).split("\n", 1);
  return { ...symptom, subject: cause.gist?.(word) ?? word, cause, said: match[0].trim(), line };
}

function asTyped({ argv }: ShellCommand, subject: string): string {
  const flags = argv.filter((word) => word.startsWith("-")).map((flag) => flag.replace(/=.*/s, ""));
  return flags.find((flag) => flag.replace(/^-+/, "") === subject) ?? (/^\w$/.test(subject) ? `-${subject}` : subject);
}

function unknownSlip(failure: Failure, output: string, outage: boolean): Slip | undefined {
  const complaint = outage || isComplaint(output);
  if (complaint && laterSuccesses(failure, WRONG_SETUP).length === 0) return undefined;
  const line = errorLine(output);
  const command = line && culpritOf(commandsIn(failure.call), output);
  if (!command || isProbe(command, line)) return undefined;
  const looksInnocent = complaint || (isCheck(command) && !isShort(output) && !line.startsWith(`${command.program}: `));
  const cause = looksInnocent ? WRONG_SETUP : failure.call.tool === "shell" ? RECURRING_ERROR : TOOL_ERROR;
  const fix = findFix(failure, command, cause);
  if (looksInnocent && !fix) return undefined;
  return { failure, output, command, subject: "", fix, cause, said: line, line };
}
