import { oneLine } from "../text/terminal-safe.ts";
import { UserError } from "../text/user-error.ts";
import { type Lesson, shownId } from "./lesson.ts";
import { isStated, statedIn } from "./stated.ts";

const START = "<!-- toldyou:start -->";
const END = "<!-- toldyou:end -->";
const HEADING = "## Lessons from past sessions";
const LINE_ID = /<!-- ([\da-f]{8}) -->\s*$/;

export interface BlockChange {
  text: string;
  /** The lessons that the block now holds. */
  written: Lesson[];
  /** Wanted, but the file says so already in other lines. */
  alreadyStated: Lesson[];
  /** Taken out of the block, because they are retired. */
  removed: Lesson[];
}

/**
 * The file's text with `wanted` in its block. Each line carries its lesson's id, so that a teammate's lines, and
 * lines written by hand, outlive an export. A lesson from an earlier export stays until it is retired.
 */
export function withBlock(file: string, text: string, wanted: Lesson[], all: Lesson[]): BlockChange {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const block = findBlock(file, text);
  const lines = block ? text.slice(block.from, block.to).split(/\r?\n/).slice(1, -1) : [HEADING, ""];
  const byId = new Map(all.map((lesson) => [shownId(lesson), lesson]));
  const lessonOn = (line: string) => byId.get(LINE_ID.exec(line)?.[1] ?? "");
  const earlier = lines.flatMap((line) => lessonOn(line) ?? []);
  const before = block ? text.slice(0, block.from) : `${text}${gapAfter(text, newline)}${START}`;
  const after = block ? text.slice(block.to) : `${END}${newline}`;

  const stated = statedIn([before, ...lines.filter((line) => !lessonOn(line)), after].join("\n"));
  const fresh = wanted.filter((lesson) => !earlier.includes(lesson));
  const alreadyStated = fresh.filter((lesson) => isStated(lesson, stated));
  const added = fresh.filter((lesson) => !alreadyStated.includes(lesson));
  const updated = lines.flatMap((line) => {
    const lesson = lessonOn(line);
    if (!lesson) return line;
    return lesson.status === "active" ? blockLine(lesson) : [];
  });
  return {
    text: block || added.length > 0 ? [before, ...updated, ...added.map(blockLine), after].join(newline) : text,
    written: [...earlier.filter(({ status }) => status === "active"), ...added],
    alreadyStated,
    removed: earlier.filter(({ status }) => status === "retired"),
  };
}

function findBlock(file: string, text: string): { from: number; to: number } | undefined {
  const [start, end, extra] = text.matchAll(/(?<=^\ufeff?)<!-- toldyou:(?:start|end) -->(?=[ \t]*$)/gm);
  if (!start) return undefined;
  if (start[0] !== START || end?.[0] !== END || extra) {
    throw new UserError(`the markers in ${file} do not make one block.\nLeave one ${START} above one ${END}.`);
  }
  return { from: start.index + START.length, to: end.index };
}

function gapAfter(text: string, newline: string): string {
  if (text === "" || text.endsWith(newline.repeat(2))) return "";
  return newline.repeat(text.endsWith("\n") ? 1 : 2);
}

function blockLine(lesson: Lesson): string {
  const { summary, solution, agents } = lesson;
  const repeated = solution.toLowerCase().includes(summary.toLowerCase().replace(/[.…]$/, ""));
  const parts = [
    repeated ? solution : `${summary.replace(/(?<![.!?:。])$/, ".")} ${solution}`,
    agents.length > 0 ? `(Only for ${agents.join(", ")}.)` : "",
  ];
  return `- ${inertMarkdown(parts.join(" "))} <!-- ${shownId(lesson)} -->`;
}

/** One line that can open no comment or tag, and import no file: Claude Code reads in whatever `@path` names. */
export function inertMarkdown(text: string): string {
  return oneLine(text)
    .replaceAll("<!--", "<!- -")
    .replace(/`[^`]*`|(?<!\S)@[^\s`]+|<(?=[a-z/])/gi, (found) => {
      if (found === "<") return "\\<";
      return found.startsWith("@") ? `\`${found}\`` : found;
    });
}
