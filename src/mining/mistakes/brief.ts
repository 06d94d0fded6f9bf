import type { ShellCommand } from "../../shell/commands.ts";
import { redact } from "../../text/redact.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { type ChangeKind, isFlag } from "./change.ts";
import { writtenWords } from "./culprit.ts";
import type { Slip } from "./diagnose.ts";
import type { Fix } from "./find-fix.ts";
import { GAP } from "./output.ts";
import { headOf, isReader } from "./programs.ts";

const MAX_WORD_CHARS = 44;
// A program or a folder is no use unless it is whole.
const MAX_PATH_CHARS = 70;
const MAX_COMMAND_CHARS = 85;
const MAX_MESSAGE_CHARS = 90;
const MAX_TELLING_WORDS = 3;

/** Transcript text as a Markdown code span that intake accepts: one line, no link, no secret. */
export function code(text: string): string {
  const safe = redact(oneLine(text).replace(/\b(?:https?|ftp):\/\/|\bwww\./gi, ""));
  return safe.includes("`") ? `\`\` ${safe} \`\`` : `\`${safe}\``;
}

function cut(text: string, maxChars: number): string {
  // Without the first half of a surrogate pair.
  return text.length > maxChars ? text.slice(0, maxChars - 1).replace(/[ \ud800-\udbff]$/, "") + GAP : text;
}

/** The failed command, with what is at fault and what recurs, and without the arguments that belong to one task. */
export function briefFailure({ command, subject, fix, cause }: Slip, recurring: string[]): string {
  const written = writtenWords(command);
  const blamed =
    command.argv.find((_, index) => cause.faultyWord?.test(written[index] ?? "")) ??
    command.argv.find((word) => subject && word.includes(subject));
  const telling = blamed
    ? [blamed]
    : [...(fix?.change.removed ?? []).filter(isFlag), ...recurring.slice(0, MAX_TELLING_WORDS)];
  const settings = command.assignments.filter(
    (word) => cause.faultyWord?.test(word) || (fix && !fix.command.assignments.includes(word)),
  );
  const folder = cause.mendedBy.includes("folder") && command.folder === subject ? [`cd ${subject} &&`] : [];
  return brief(
    command,
    telling,
    [...folder, ...settings, ...command.wrappers.filter((wrapper) => wrapper === subject)],
    subject,
  );
}

/** The command that worked, with all that made the difference, and the words `shown` of the failed one. */
export function briefFix({ command: failed, cause, subject }: Slip, fix: Fix, shown: string[]): string {
  const { command, change, step } = fix;
  if (step) return brief(step, step.argv, []);
  const mended = (kind: ChangeKind) => change.kinds.includes(kind) && cause.mendedBy.includes(kind);
  const before = [
    ...(mended("folder") && command.folder ? [`cd ${shortWord(command.folder, MAX_PATH_CHARS)} &&`] : []),
    ...command.assignments.filter((word) => cause.faultyWord?.test(word) || !failed.assignments.includes(word)),
  ];
  const followsNewFlag = (word: string) => {
    const previous = command.argv[command.argv.indexOf(word) - 1] ?? "";
    return isFlag(previous) && previous !== "--" && change.added.includes(previous);
  };
  const onlyFlagsMatter = cause.mendedBy.every((kind) => kind === "flags" || kind === "environment");
  const added = change.added.filter(
    (word) => !(onlyFlagsMatter || mended("folder")) || isFlag(word) || followsNewFlag(word),
  );
  const same = command.argv.filter((word) => (subject && word.includes(subject)) || headOf(failed).includes(word));
  // A runner such as `docker compose exec web` is no use in part.
  const runnerWords = mended("prefix") ? Math.max(0, command.argv.indexOf(failed.program)) : 0;
  const runner = command.argv.slice(0, runnerWords).map((word) => shortWord(word));
  const [argv, written] = [command.argv.slice(runnerWords), writtenWords(command).slice(runnerWords)];
  const run = runnerWords > 0 ? { ...command, program: failed.program, argv, layers: [written] } : command;
  const telling = [...shown, ...added.slice(0, MAX_TELLING_WORDS), ...same.slice(0, MAX_TELLING_WORDS)];
  return brief(run, telling, [...before, ...runner]);
}

function brief(command: ShellCommand, telling: string[], before: string[], subject = ""): string {
  const { argv } = command;
  const written = writtenWords(command);
  const firstOther = argv.findIndex((word, index) => index > 0 && !/^[a-z][a-z-]{0,11}$/.test(word));
  const leading = isReader(command)
    ? []
    : argv.slice(0, Math.min(MAX_TELLING_WORDS, firstOther < 0 ? argv.length : firstOther));
  const wanted = new Set([...headOf(command), ...leading, ...telling]);
  const kept = argv.flatMap((word, index) => {
    const next = argv[index + 1] ?? "";
    const namesItsValue = isFlag(word) && telling.includes(next) && !isFlag(next);
    if (index > 0 && !wanted.delete(word) && !namesItsValue) return [];
    return word.split(",").includes(subject) && word.includes(",")
      ? subject
      : shortWord(written[index] ?? word, index === 0 ? MAX_PATH_CHARS : MAX_WORD_CHARS);
  });
  return cut([...before, ...kept].join(" "), MAX_COMMAND_CHARS);
}

/** A path is told by its end, and anything else by its start. */
export function shortWord(word: string, maxChars = MAX_WORD_CHARS): string {
  const short = word.replace(/^(?:\/Users|\/home)\/[^/]+/, "~");
  if (short.length <= maxChars) return short;
  const quote = /^["']/.exec(short)?.[0] ?? "";
  const end = !/[\s|]/.test(short) && /\/.*/.exec(short.slice(-MAX_WORD_CHARS))?.[0];
  return end ? quote + GAP + end : cut(short, MAX_WORD_CHARS) + quote;
}

const SPEAKER = /^(?:\S*(?:sh|\(eval\)):(?: line \d+:|(?:\w+:)?\d+:)? |(?:error|fatal): |[|X✗✖] )+/i;

/** The error, without who said it and with its paths shortened. A long line starts where the cause shows. */
export function briefMessage({ line, said, failure }: Slip): string {
  if (!said) return `exit code ${failure.call.exitCode}`;
  const tidy = (text: string) =>
    text
      .replace(SPEAKER, "")
      .split(" ")
      .map((word) => shortWord(word))
      .join(" ");
  const whole = tidy(line);
  const fromCause = line.slice(line.lastIndexOf(" ", line.indexOf(said)) + 1);
  return cut(whole.length <= MAX_MESSAGE_CHARS ? whole : tidy(fromCause), MAX_MESSAGE_CHARS);
}
