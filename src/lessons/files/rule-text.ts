// A lesson as text for a file or a page that other people and their agents read.

import { oneLine } from "../../text/terminal-safe.ts";
import { stem, words } from "../../text/tokens.ts";
import type { Lesson } from "../lesson.ts";
import { maskedWording } from "../private-details.ts";
import { onlyFor } from "./stated.ts";

/** A summary repeats the solution once this share of its letters is in words that the solution has. */
const REPEATING_SHARE = 0.6;
const CODE_SPAN = /(?<![`\\])(`+)(?!`).+?(?<!`)\1(?!`)/;
// Claude Code reads in whatever `@path` names, also right after a mark such as `*`, but not in a code span.
const IMPORT = /(?<![\p{L}\p{N}])@[^\s`*]*[^\s`*.,;:!?)]/u;
// An agent reads the source, where a glob is clearer in a code span than with every star escaped.
const GLOB = /(?<!\S)(?=[\w./{},*-]{0,200}(?:\*[./]\S|\/\*))[\w./{},*-]*[\w*}/]/;
const AS_CODE = new RegExp(`${CODE_SPAN.source}|${IMPORT.source}|${GLOB.source}`, "gu");
const MARKUP =
  /[`*[\]]|<(?!\s)|\\(?![\p{L}\p{N}])|~(?=~)|(?<=~)~|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|@(?<![\p{L}\p{N}]@)/gu;

/** The rule, said once: its solution, after the summary only where that adds to it. */
export function ruleMarkdown(lesson: Lesson): string {
  const { summary, solution, agents } = lesson;
  const inSolution = new Set(words(solution).map(stem));
  const letters = (some: string[]) => some.join("").length;
  const repeated = words(summary).filter((word) => inSolution.has(stem(word)));
  const repeats = letters(repeated) >= REPEATING_SHARE * letters(words(summary));
  const rule = repeats ? solution : `${summary.replace(/(?<![.!?:。])$/, ".")} ${solution}`;
  return sharedMarkdown(lesson, `${rule} ${onlyFor(agents)}`);
}

/** Some of a lesson's text. What a person wrote for the lesson is meant; what came from transcripts is masked. */
export function sharedMarkdown(lesson: Lesson, text: string): string {
  return inertMarkdown(lesson.origin === "manual" ? text : maskedWording(lesson, text));
}

/** One line that is only text and code spans: it opens no tag, comment, link, list or heading, and imports no file. */
export function inertMarkdown(text: string): string {
  // Not even a code span may hold one of our marks, since a formatter could move it to a line of its own.
  const line = oneLine(text).replace(/<!--(?= ?(?:toldyou:|[\da-f]{8}))/g, "<!- -");
  let markdown = "";
  let from = 0;
  const append = (part: string) => {
    // Two backticks that touch would be read as one longer mark.
    markdown += markdown.endsWith("`") && part.startsWith("`") ? ` ${part}` : part;
  };
  for (const { 0: code, 1: ticks, index } of line.matchAll(AS_CODE)) {
    append(line.slice(from, index).replace(MARKUP, "\\$&"));
    append(ticks ? code : `\`${code}\``);
    from = index + code.length;
  }
  append(line.slice(from).replace(MARKUP, "\\$&"));
  return markdown.replace(/^[#>+-]|(?<=^\d+)[.)](?= |$)/, "\\$&");
}
