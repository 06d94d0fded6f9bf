import { unescape as unescapeHtml } from "es-toolkit";
import type { Nodes, Root } from "mdast";
import { shortId } from "../../text/short-id.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UserError } from "../../text/user-error.ts";
import { idsOf, type Lesson, shownId } from "../lesson.ts";
import { allNodes, BOM, parseMarkdown, spanOf } from "./markdown.ts";
import { ruleMarkdown } from "./rule-text.ts";
import { compareWith, onlyFor } from "./stated.ts";
import { statementsOf } from "./statements.ts";
import { RULE_MARK, unjoined } from "./unjoin.ts";

const BLOCK_START = "<!-- toldyou:start -->";
const END = "<!-- toldyou:end -->";
const HEADING = "## Lessons from past sessions";
const BLOCK_MARK = /(?<=^[ \t]*)<!-- ?toldyou:(start|end) ?-->(?=[ \t]*$)/gm;

export interface BlockRequest {
  /** To be added, unless the file has them. */
  wanted: Lesson[];
  /** All of the person's lessons. A rule with any other id is a teammate's. */
  lessons: Lesson[];
  /** Whether a lesson that was exported before should go. By default, once it is retired. */
  isWithdrawn?: (lesson: Lesson) => boolean;
  /** The lesson as it has stood at any time. */
  versionsOf?: (lesson: Lesson) => Lesson[];
}

export interface BlockChange {
  text: string;
  /** The lessons that the file now holds as export words them. */
  written: Lesson[];
  /** Wanted, but the file says so already in other lines. */
  alreadyStated: Lesson[];
  removed: Lesson[];
  /** Rules that someone has changed in the file since they were exported. They are left as they are. */
  edited: { lesson: Lesson; line: number }[];
}

interface Edit {
  from: number;
  to: number;
  text: string;
}

/** An exported rule: its text lies from `from` to `markAt`, and its mark ends at `to`. */
interface MarkedRule {
  id: string;
  checksum?: string;
  /** Undefined if the mark no longer ends the first paragraph of a bullet, as when the rule is commented out. */
  bullet?: { at: number; from: number };
  markAt: number;
  to: number;
}

/** The file's text with its exported rules up to date. Only text that an export wrote is ever replaced or removed. */
export function withBlock(file: string, whole: string, request: BlockRequest): BlockChange {
  const { wanted, lessons, isWithdrawn = ({ status }) => status === "retired", versionsOf = (one) => [one] } = request;
  const bom = whole.startsWith(BOM) ? BOM : "";
  const byId = new Map(lessons.flatMap((lesson) => idsOf(lesson).map((id) => [shownId({ id }), lesson])));
  const isWritten = (markdown: string, id: string, checksum?: string) => {
    const lesson = byId.get(id);
    const earlier = checksum ? [checksum] : lesson ? versionsOf(lesson).map(firstReleaseMarkdown).map(checksumOf) : [];
    return [...earlier, lesson && checksumOf(ruleMarkdown(lesson))].includes(checksumOf(markdown));
  };
  const before = unjoined(whole.slice(bom.length), isWritten);
  const tree = parseMarkdown(before);
  blockEnd(file, before, tree);

  const [written, removed, edits]: [Lesson[], Lesson[], Edit[]] = [[], [], []];
  const changedByHand: Lesson[] = [];
  for (const { id, checksum, bullet, markAt, to } of markedRules(before, tree)) {
    const lesson = byId.get(id);
    if (!lesson) continue;
    const found = before.slice(bullet?.from, markAt);
    const current = checksumOf(ruleMarkdown(lesson));
    const lines = bullet && wholeLines(before, bullet.at, to);
    const goes = isWithdrawn(lesson) || written.includes(lesson);
    if (!bullet || !isWritten(found, id, checksum) || (goes && !lines)) changedByHand.push(lesson);
    else if (goes && lines) {
      edits.push({ ...lines, text: "" });
      if (isWithdrawn(lesson) && !removed.includes(lesson)) removed.push(lesson);
    } else {
      written.push(lesson);
      if (checksumOf(found) !== current) edits.push({ from: bullet.from, to, text: markedText(lesson) });
      else if (checksum !== current) edits.push({ from: markAt, to, text: markOf(lesson) });
    }
  }
  let text = applied(before, edits);

  const fresh = wanted.filter((lesson) => !written.includes(lesson) && !changedByHand.includes(lesson));
  const { stating } = compareWith(fresh.length > 0 ? statementsOf(text) : []);
  const alreadyStated = fresh.filter((lesson) => stating(lesson));
  const added = fresh.filter((lesson) => !alreadyStated.includes(lesson));
  if (added.length > 0) text = withAdded(file, text, added);

  // With nothing to change, the formatter has the last word, or `export --check` would fail after each of its runs.
  if (text === before) text = whole.slice(bom.length);

  const lastMark = (lesson: Lesson) => Math.max(...idsOf(lesson).map((id) => text.lastIndexOf(shownId({ id }))));
  const lineOf = (lesson: Lesson) => text.slice(0, lastMark(lesson)).split("\n").length;
  const edited = [...new Set(changedByHand)].map((lesson) => ({ lesson, line: lineOf(lesson) }));
  return { text: bom + text, written: [...written, ...added], alreadyStated, removed, edited };
}

function withAdded(file: string, before: string, added: Lesson[]): string {
  const newline = before.includes("\r\n") ? "\r\n" : "\n";
  const hasBlock = blockEnd(file, before, parseMarkdown(before)) !== undefined;
  const text = hasBlock ? before : before + gapAfter(before, newline) + [BLOCK_START, HEADING, END, ""].join(newline);
  const tree = parseMarkdown(text);
  const end = blockEnd(file, text, tree) ?? 0;
  const last = tree.children.findLast((node) => spanOf(node).from < end);
  // Another kind of bullet would start a second list, and right below HTML or a table a bullet is none.
  const bullet = last?.type === "list" && !last.ordered ? /[-*+]/.exec(text.slice(spanOf(last).from))?.[0] : undefined;
  const lastText = text.slice(0, end).trimEnd().length;
  const at = lastText + text.slice(lastText).search(/\r?\n/);
  const lines = added.map((lesson) => `${newline}${bullet ?? "-"} ${markedText(lesson)}`);
  const after = applied(text, [{ from: at, to: at, text: (bullet ? "" : newline) + lines.join("") }]);

  const readable = new Set(markedRules(after, parseMarkdown(after)).flatMap((rule) => (rule.bullet ? rule.id : [])));
  if (end > 0 && added.every((lesson) => readable.has(shownId(lesson)))) return after;
  throw new UserError(
    `${file} has a code block or a comment that would swallow the lessons.\nClose it, and export again.`,
  );
}

/** Where the block's end mark starts. Marks that a code block only shows do not count. */
function blockEnd(file: string, text: string, tree: Root): number | undefined {
  const fences = [...allNodes(tree)].filter(({ type }) => type === "code").map(spanOf);
  const marks = [...text.matchAll(BLOCK_MARK)];
  const [start, end, extra] = marks.filter(({ index }) => !fences.some(({ from, to }) => from <= index && index < to));
  if (!start) return undefined;
  if (start[1] !== "start" || end?.[1] !== "end" || extra) {
    throw new UserError(`the markers in ${file} do not make one block.\nLeave one ${BLOCK_START} above one ${END}.`);
  }
  return end.index;
}

/** Also outside the block, where a person may have moved a rule to its topic. */
function markedRules(text: string, tree: Root): MarkedRule[] {
  const paragraphs = [...allNodes(tree)].flatMap((node: Nodes) => {
    const first = node.type === "listItem" ? node.children[0] : undefined;
    return first?.type === "paragraph" ? { at: spanOf(node).from, ...spanOf(first) } : [];
  });
  return Array.from(text.matchAll(RULE_MARK), ({ 0: mark, 1: id = "", 2: checksum, index: markAt }) => {
    const nearest = paragraphs.findLast(({ from }) => from < markAt);
    // A formatter may wrap the mark onto a line of its own, where it is no longer part of the paragraph.
    const bullet = nearest && !text.slice(nearest.to, markAt).trim() ? nearest : undefined;
    return { id, checksum, bullet, markAt, to: markAt + mark.length };
  });
}

/** The span with the rest of its first and last line, unless other text stands there. */
function wholeLines(text: string, from: number, to: number): { from: number; to: number } | undefined {
  const lineStart = text.lastIndexOf("\n", from) + 1;
  const lineEnd = text.indexOf("\n", to) + 1 || text.length;
  return (text.slice(lineStart, from) + text.slice(to, lineEnd)).trim() ? undefined : { from: lineStart, to: lineEnd };
}

/** The edits are in the order of the text. */
function applied(text: string, edits: Edit[]): string {
  return edits.reduceRight((result, edit) => result.slice(0, edit.from) + edit.text + result.slice(edit.to), text);
}

function gapAfter(text: string, newline: string): string {
  if (text === "" || text.endsWith(newline.repeat(2))) return "";
  return newline.repeat(text.endsWith("\n") ? 1 : 2);
}

function markedText(lesson: Lesson): string {
  return `${ruleMarkdown(lesson)} ${markOf(lesson)}`;
}

function markOf(lesson: Lesson): string {
  return `<!-- ${shownId(lesson)}:${checksumOf(ruleMarkdown(lesson))} -->`;
}

/** Blind to what formatters change: line breaks, escapes, entities, brackets round a link, typography, and `*` for `_`. */
function checksumOf(markdown: string): string {
  const plain = unescapeHtml(oneLine(markdown))
    .replace(/<(https?:[^\s>]+)>/g, "$1")
    .replace(/\\+(?=[\p{P}\p{S}])/gu, "")
    .replace(/[“”‘’"]/g, "'")
    .replaceAll("…", "...")
    .replace(/[–—]|-{2,3}(?= )/g, "--")
    .replaceAll("_", "*")
    .replace(/ (?=[\u3000-\u9fff\uff00-\uffef])|(?<=[\u3000-\u9fff\uff00-\uffef]) /g, "");
  return shortId(plain).slice(0, 6);
}

/** How release 0.1 worded a rule. Its marks have no checksum, so only this tells its text from an edit. */
function firstReleaseMarkdown({ summary, solution, agents }: Lesson): string {
  const repeated = solution.toLowerCase().includes(summary.toLowerCase().replace(/[.…]$/, ""));
  return oneLine(`${repeated ? solution : `${summary.replace(/(?<![.!?:。])$/, ".")} ${solution}`} ${onlyFor(agents)}`)
    .replaceAll("<!--", "<!- -")
    .replace(/`[^`]*`|(?<!\S)@[^\s`]+/g, (found) => (found.startsWith("@") ? `\`${found}\`` : found));
}
