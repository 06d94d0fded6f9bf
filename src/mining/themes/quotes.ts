import { uniqBy } from "es-toolkit";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Quote } from "./themes.ts";

/** More than are shown, since a filter may leave some out. */
const MAX_QUOTES = 6;
const QUOTE_CHARS = { least: 6, most: 140 };
/** A link, a path, a line of a log or a piece of code says little to a reader, and much about the person's work. */
const NOT_PROSE = /[/\\]\S*[/\\]|[{}<>|]|\d:\d\d:\d|\S{45}(?<=[!-~]{45})/;

export const isQuotable = (text: string) =>
  text.length >= QUOTE_CHARS.least && text.length <= QUOTE_CHARS.most && !NOT_PROSE.test(text);

/** The best few short sentences, each from another prompt and in other words. */
export function clearestQuotes(sentences: (Quote & { merit: number })[]): Quote[] {
  const short = sentences.filter(({ text }) => isQuotable(text)).sort((a, b) => b.merit - a.merit);
  return uniqBy(
    uniqBy(short, ({ prompt }) => prompt),
    ({ text }) => text.toLowerCase().replace(/\d/g, ""),
  )
    .slice(0, MAX_QUOTES)
    .map(({ prompt, text }) => ({ prompt, text: oneLine(text) }));
}
