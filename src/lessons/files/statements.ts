import type { Html, Nodes, PhrasingContent, RootContent, Table } from "mdast";
import { BOM, parseMarkdown, spanOf } from "./markdown.ts";

/** One bullet, paragraph, heading or table row of an instruction file. */
export interface Statement {
  /** On one line. Code spans and links keep their marks; what is struck through or commented out is gone. */
  text: string;
  /** Where it starts, from 1. */
  line: number;
  lastLine: number;
  /** How many bytes of the file an agent must read to have all of it. */
  endByte: number;
  /** A heading or a table row. */
  label: boolean;
  /** The nearest heading above it. */
  heading: string | null;
  /**
   * All that introduces it and so may change its sense, outermost first: headings, the names of enclosing tags,
   * a line such as "Never:", the bullets that it is nested in, and a table's header.
   */
  under: string[];
}

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const TAG = /<(\/?)([a-z][\w-]*)(?:\s[^<>]*)?>/gi;
const STRIKING_TAG = /^<(\/?)(?:del|s|strike)\b/i;
const MAX_LEAD_IN_CHARS = 60;

/** The statements of a Markdown text, without its front matter and code blocks. */
export function statementsOf(markdown: string): Statement[] {
  const lineEnds: number[] = [];
  for (const line of markdown.split(/(?<=\n|\r(?!\n))/))
    lineEnds.push((lineEnds.at(-1) ?? 0) + Buffer.byteLength(line));
  const statements: Statement[] = [];
  let headings: { depth: number; text: string }[] = [];
  const openTags: { name: string; title: string }[] = [];
  /** Not 0 while the inside of an HTML block is read, whose lines count from the block's start. */
  let linesAbove = 0;

  function add(node: Nodes, text: string, leadIns: string[]): void {
    if (!text || openTags.some(({ name }) => STRIKING_TAG.test(`<${name}`))) return;
    const [line, lastLine] = [spanOf(node).line + linesAbove, spanOf(node).lastLine + linesAbove];
    statements.push({
      ...{ text, line, lastLine, endByte: lineEnds[lastLine - 1] ?? 0, label: node.type !== "paragraph" },
      heading: headings.at(-1)?.text ?? null,
      under: [...headings.map((heading) => heading.text), ...openTags.map(({ title }) => title), ...leadIns],
    });
  }

  function readBlocks(blocks: RootContent[], outer: string[], inBullet = false): void {
    let leadIn: string[] = [];
    for (const [at, block] of blocks.entries()) {
      const leadIns = [...outer, ...leadIn];
      if (block.type === "paragraph") {
        const text = textOf(block.children).replace(/^\[[ xX]\] /, "");
        const introduces = /[:：]$/.test(text);
        add(block, text, introduces ? outer : leadIns);
        // A short line with no full stop, such as "**Don't**", serves as a heading.
        const isTitle = text.length <= MAX_LEAD_IN_CHARS && !/[.。]$/.test(text);
        const next = blocks[at + 1];
        const leadsList = next?.type === "list" && (inBullet || /\b(?:these|following|below)\b/i.test(text));
        if (introduces) leadIn = [text];
        else if (isTitle || leadsList) leadIn = [...leadIn.slice(0, 1), text];
      } else if (block.type === "heading") {
        const text = textOf(block.children);
        headings = headings.filter(({ depth }) => depth < block.depth);
        add(block, text, outer);
        headings.push({ depth: block.depth, text });
        leadIn = [];
      } else if (block.type === "html") readHtml(block, leadIns);
      else {
        if (block.type === "list") for (const item of block.children) readBlocks(item.children, leadIns, true);
        else if (block.type === "blockquote") readBlocks(block.children, leadIns);
        else if (block.type === "table") readTable(block, leadIns);
        leadIn = [];
      }
    }
  }

  function readTable({ children: rows }: Table, leadIns: string[]): void {
    const texts = rows.map((row) => row.children.map((cell) => textOf(cell.children)).join(" | "));
    for (const [at, row] of rows.entries()) add(row, texts[at] ?? "", [...leadIns, ...texts.slice(0, at && 1)]);
  }

  /** People group rules in tags such as `<important>`. To Markdown that is one lump of HTML, but an agent reads it. */
  function readHtml(block: Html, leadIns: string[]): void {
    const html = block.value.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ""));
    const outerLines = linesAbove;
    linesAbove += spanOf(block).line - 1;
    let from = 0;
    const readUpTo = (to: number) => {
      // What is left of the HTML must not be read as HTML again, for ever.
      const inside = html.slice(from, to).replace(/^([ \t]*)</gm, "$1\\<");
      const tag = openTags.at(-1);
      const details = openTags.at(-2);
      if (tag?.name === "summary" && details) details.title = inside.trim();
      else if (inside.trim() && !/^(?:pre|script|style)$/.test(tag?.name ?? "")) {
        readBlocks(parseMarkdown(inside.replace(/^[ \t]+/gm, "")).children, leadIns);
      }
      linesAbove += inside.split("\n").length - 1;
    };
    for (const { 0: whole, 1: closes, 2: written = "", index } of html.matchAll(TAG)) {
      readUpTo(index);
      from = index + whole.length;
      linesAbove += whole.split("\n").length - 1;
      const name = written.toLowerCase();
      const opened = openTags.findLastIndex((tag) => tag.name === name);
      if (closes && opened >= 0) openTags.length = opened;
      else if (!closes && markdown.includes(`</${written}>`)) openTags.push({ name, title: name });
    }
    readUpTo(html.length);
    linesAbove = outerLines;
  }

  readBlocks(parseMarkdown(markdown.startsWith(BOM) ? markdown.slice(1) : markdown).children, []);
  return statements;
}

function textOf(inline: PhrasingContent[]): string {
  return inlineText(inline).replace(/\s+/g, " ").trim();
}

function inlineText(inline: PhrasingContent[]): string {
  let struck = false;
  const parts = inline.map((node) => {
    if (node.type === "html") {
      const [strikes, closes] = STRIKING_TAG.exec(node.value) ?? [];
      if (strikes) struck = !closes;
      // Any other tag is more often a placeholder, as in "git switch <branch>".
      return strikes || struck || node.value.startsWith("<!--") ? "" : node.value;
    }
    if (struck || node.type === "delete") return "";
    if (node.type === "text") return node.value;
    if (node.type === "inlineCode") return `\`${node.value}\``;
    if (node.type === "link") {
      const label = inlineText(node.children);
      return node.url.endsWith(label) ? label : `[${label}](${node.url})`;
    }
    return "children" in node ? inlineText(node.children) : " ";
  });
  return parts.join("");
}
