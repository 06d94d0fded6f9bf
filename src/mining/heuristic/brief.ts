import type { ShellCommand } from "../../shell/commands.ts";
import { redact } from "../../text/redact.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { isFlag, without } from "./change.ts";
import type { Slip } from "./diagnose.ts";
import type { Fix } from "./find-fix.ts";
import { GAP } from "./output.ts";
import { headOf } from "./programs.ts";

const MAX_WORD_CHARS = 44;
const MAX_COMMAND_CHARS = 85;
const MAX_MESSAGE_CHARS = 90;
const MAX_TELLING_WORDS = 3;

/** Transcript text as a Markdown code span that intake accepts: one line, no link, no secret. */
export function code(text: string): string {
  const safe = redact(oneLine(text).replace(/\b(?:https?|ftp):\/\/|\bwww\./gi, ""));
  return safe.includes("`") ? `\`\` ${safe} \`\`` : `\`${safe}\``;
}

function cut(text: string, maxChars: number): string {
  const characters = Array.from(text);
  return characters.length > maxChars
    ? characters
        .slice(0, maxChars - 1)
        .join("")
        .trimEnd() + GAP
    : text;
}

/** The failed command, without the arguments that belong to one task. */
export function briefFailure({ command, subject, fix, cause }: Slip): string {
  const blamed = subject ? command.argv.filter((word) => word.includes(subject)).slice(0, 1) : [];
  const telling = blamed.length > 0 ? blamed : (fix?.change.removed ?? []).filter(isFlag);
  const settings = fix ? without(command.assignments, fix.command.assignments) : [];
  const folder = cause.mendedBy.includes("folder") && command.folder === subject ? [`cd ${subject} &&`] : [];
  return brief(command, telling, [...folder, ...settings]);
}

/** The command that worked, with all that made the difference. */
export function briefFix({ command: failed, cause, subject }: Slip, { command, change, step }: Fix): string {
  if (step) return brief(step, step.argv, []);
  const moved = change.kinds.includes("folder") && cause.mendedBy.includes("folder") && command.folder;
  const before = [
    ...(moved ? [`cd ${shortWord(moved)} &&`] : []),
    ...without(command.assignments, failed.assignments),
    ...without(command.wrappers, failed.wrappers).filter((wrapper) => wrapper === "sudo"),
  ];
  const same = command.argv.filter((word) => (subject && word.includes(subject)) || headOf(failed).includes(word));
  const added = change.added.toSorted((a, b) => Number(isFlag(b)) - Number(isFlag(a)));
  return brief(command, [...added.slice(0, MAX_TELLING_WORDS), ...same.slice(0, MAX_TELLING_WORDS)], before);
}

function brief(command: ShellCommand, telling: string[], before: string[]): string {
  const { argv, layers } = command;
  const wanted = new Set([...headOf(command), ...telling]);
  const written = layers.at(-1) ?? argv;
  const kept = argv.flatMap((word, index) => {
    const namesItsValue = isFlag(word) && wanted.has(argv[index + 1] ?? "") && !isFlag(argv[index + 1] ?? "");
    return index === 0 || wanted.delete(word) || namesItsValue ? shortWord(written[index] ?? word) : [];
  });
  return cut([...before.map((word) => cut(word, 2 * MAX_WORD_CHARS)), ...kept].join(" "), MAX_COMMAND_CHARS);
}

/** A path is told by its end, and anything else by its start. */
function shortWord(word: string): string {
  const short = word.replace(/^(?:\/Users|\/home)\/[^/]+/, "~");
  if (short.length <= MAX_WORD_CHARS) return short;
  const quote = /^["']/.exec(short)?.[0] ?? "";
  const end = /^[^\s|]*$/.test(short) && /\/[^/]*(?:\/[^/]*)*$/.exec(short.slice(-MAX_WORD_CHARS))?.[0];
  return end ? quote + GAP + end : cut(short, MAX_WORD_CHARS) + quote;
}

const SHELL_PREFIX = /^(?:\S*(?:sh|\(eval\)):(?: line \d+:|(?:\w+:)?\d+:)? |(?:error|fatal):? )+/i;

/** The error, without who said it and with its paths shortened. */
export function briefMessage({ line, said }: Slip): string {
  const tidy = (text: string) => text.replace(SHELL_PREFIX, "").split(" ").map(shortWord).join(" ");
  const whole = tidy(line);
  return cut(whole.length <= MAX_MESSAGE_CHARS ? whole : tidy(said), MAX_MESSAGE_CHARS);
}
