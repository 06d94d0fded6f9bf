import { isFlag } from "../../signals/failures/change.ts";
import { type Command, GAP } from "../../signals/failures/failure.ts";
import { redact } from "../../text/redact.ts";
import { oneLine } from "../../text/terminal-safe.ts";

const MAX_WORD_CHARS = 48;
const MAX_COMMAND_CHARS = 80;
const MAX_START_CHARS = 56;
const MAX_MESSAGE_CHARS = 90;
const MAX_LISTED = 3;

/** Transcript text as a Markdown code span that intake accepts: one line, no link, no secret. */
export function code(text: string): string {
  const safe = redact(oneLine(text).replace(/\b(?:https?|ftp):\/\/|\bwww\./gi, GAP));
  return safe.includes("`") ? `\`\` ${safe} \`\`` : `\`${safe}\``;
}

/** "`a`, `b` and 2 more" */
export function listed(texts: string[], joiner = "and"): string {
  const shown = texts.slice(0, MAX_LISTED).map((text) => code(shortWord(text)));
  const all = texts.length > MAX_LISTED ? [...shown, `${texts.length - MAX_LISTED} more`] : shown;
  return all.length > 1 ? `${all.slice(0, -1).join(", ")} ${joiner} ${all.at(-1)}` : (all[0] ?? "");
}

export function cut(text: string, maxChars: number): string {
  // Without the first half of a surrogate pair.
  return text.length > maxChars ? text.slice(0, maxChars - 1).replace(/[\ud800-\udbff]$/, "") + GAP : text;
}

export const fromHome = (word: string) => word.replace(/^(?:\/Users|\/home)\/[^/]+/, "~");

/** A path is told by its end, and anything else by its start. */
export function shortWord(word: string): string {
  const short = fromHome(word);
  if (short.length <= MAX_WORD_CHARS) return short;
  const quote = /^["']/.exec(short)?.[0] ?? "";
  const end = !/[\s|=]/.test(short) && /\/.*/.exec(short.slice(-MAX_WORD_CHARS))?.[0];
  return end ? quote + GAP + end : cut(short, MAX_WORD_CHARS) + quote;
}

/** The command as it ran. Of a long one, its start and the `telling` words, with a gap wherever words are left out. */
export function quoteCommand({ words, start, head }: Command, telling: string[]): string {
  const short = words.map(shortWord);
  if (short.join(" ").length <= MAX_COMMAND_CHARS) return code(short.join(" "));
  const tells = (word = "") => telling.some((part) => part !== "" && word.includes(part));
  const headEnd = start + head.split(" ").length;
  const fitsAfterHead = (at: number) => short.slice(start, at + 1).join(" ").length <= MAX_START_CHARS;
  const wanted = words.map((word, at) => tells(word) || (at >= start && (at < headEnd || fitsAfterHead(at))));
  // A flag and its value stay or go together.
  const takesValue = (at: number) => isFlag(words[at] ?? "") && !isFlag(words[at + 1] ?? "-x");
  const isKept = (at: number) =>
    wanted[at] || (takesValue(at) && wanted[at + 1]) || (takesValue(at - 1) && wanted[at - 1]);
  const kept = short.map((word, at) => (isKept(at) ? word : GAP));
  const shown = kept.filter((word, at) => word !== GAP || kept[at - 1] !== GAP);
  return code(cut(shown.join(" "), 1.5 * MAX_COMMAND_CHARS));
}

const SPEAKER = /^(?:\S*(?:sh|\(eval\)):(?: line \d+:|(?:\w+:)?\d+:)? |(?:error|fatal): |[|X✗✖] |\S+:\d+:in \S+ )+/i;

/** An error line, without who said it and with its paths shortened. A long one starts where `message` does. */
export function quoteError(line: string, message: string): string {
  const tidy = (text: string) => text.replace(SPEAKER, "").split(" ").map(shortWord).join(" ");
  const whole = tidy(line);
  const from = line.lastIndexOf(" ", line.indexOf(message.split(GAP).find((piece) => piece.trim()) ?? "")) + 1;
  const isLate = whole.length > MAX_MESSAGE_CHARS && from > MAX_MESSAGE_CHARS / 2;
  return code(cut(isLate ? GAP + tidy(line.slice(from)) : whole, MAX_MESSAGE_CHARS));
}
