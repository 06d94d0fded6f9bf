import type { Nodes, Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmStrikethroughFromMarkdown } from "mdast-util-gfm-strikethrough";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { gfmTable } from "micromark-extension-gfm-table";

export const BOM = "\ufeff";
const FRONT_MATTER = /^---[ \t]*\r?\n(?=[\w"'#-])[\s\S]*?^---[ \t]*$/my;

export function frontMatterOf(markdown: string): string {
  FRONT_MATTER.lastIndex = 0;
  return FRONT_MATTER.exec(markdown)?.[0] ?? "";
}

/** The tree of a text without its front matter. The text must have no BOM, which would shift every position by one. */
export function parseMarkdown(markdown: string): Root {
  const frontMatter = frontMatterOf(markdown);
  return fromMarkdown(frontMatter.replace(/[^\r\n]/g, " ") + markdown.slice(frontMatter.length), {
    // With one tilde, "~/a to ~/b" would be struck through.
    extensions: [gfmStrikethrough({ singleTilde: false }), gfmTable()],
    mdastExtensions: [gfmStrikethroughFromMarkdown(), gfmTableFromMarkdown()],
  });
}

/** Where a node lies in the parsed text. */
export function spanOf({ position }: Nodes): { from: number; to: number; line: number; lastLine: number } {
  const { start, end } = position ?? {};
  return { from: start?.offset ?? 0, to: end?.offset ?? 0, line: start?.line ?? 1, lastLine: end?.line ?? 1 };
}

/** A node and all below it, in the order of the text. */
export function* allNodes(node: Nodes): Generator<Nodes> {
  yield node;
  if ("children" in node) for (const child of node.children) yield* allNodes(child);
}
