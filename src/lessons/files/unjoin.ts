// `fmt` and an editor's "fill paragraph" know no Markdown. They run our marks and bullets together into a paragraph.
import { oneLine } from "../../text/terminal-safe.ts";
import { allNodes, parseMarkdown, spanOf } from "./markdown.ts";

/** Ends each exported rule: the lesson's id, and a checksum of the text as it was written. Release 0.1 wrote none. */
export const RULE_MARK = /<!--\s*([\da-f]{8})(?::([\da-f]{6}))?\s*-->/g;
/** A sentence may mention the marks too, so the start counts only alone on its line, or before a heading or a bullet. */
const BLOCK =
  /(?:^[ \t]*<!--\s*toldyou:start\s*-->(?=[ \t]*$)|<!--\s*toldyou:start\s*-->(?=\s+(?:#+|[-*+])\s))([\s\S]*?)<!--\s*toldyou:end\s*-->/gm;
const BULLET = /(?<!\S)[-*+]\s+/g;

/** Whether this is the text that an export wrote before this mark. */
type IsWritten = (markdown: string, id: string, checksum?: string) => boolean;

/** The text with the block's marks and rules on lines of their own again. Only white space changes. */
export function unjoined(text: string, isWritten: IsWritten): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const code = [...allNodes(parseMarkdown(text))].filter(({ type }) => /code/i.test(type)).map(spanOf);
  const block = [...text.matchAll(BLOCK)].find(
    ({ index }) => !code.some(({ from, to }) => from <= index && index < to),
  );
  if (!block) return text;
  const [{ 0: whole, 1: inside = "", index }, pieces] = [block, [] as string[]];
  const [start = "", end = ""] = [/^[\s\S]*?-->/.exec(whole)?.[0], whole.slice(whole.lastIndexOf("<!--"))];
  const closed = (mark: string) => mark.replace(/(?<=<!--)\s+|\s+(?=-->)/g, " ");
  pieces.push(text.slice(0, index) + (/^[ \t]*/.exec(start)?.[0] ?? ""), closed(start).trimStart());

  let from = 0;
  for (const { 0: mark, 1: id = "", 2: checksum, index: markAt } of inside.matchAll(RULE_MARK)) {
    const part = inside.slice(from, markAt);
    const bullets = [...part.matchAll(BULLET)];
    const own = bullets.findLast(({ 0: sign, index: at }) => isWritten(part.slice(at + sign.length), id, checksum));
    const [lead, rule] = [part.slice(0, own?.index ?? 0), part.slice(own?.index ?? 0)];
    // Text that someone has corrected keeps its line breaks, and so does a rule that is still one bullet.
    const isBroken = own && /\n(?![ \t]+\S)(?!$)/.test(rule);
    const text = (isBroken ? `${oneLine(rule)} ` : rule) + mark;
    pieces.push(...(/(?:<!--|^[ \t]*>)[ \t]*$/m.test(lead) ? [lead + text] : [lead, text]));
    from = markAt + mark.length;
  }
  pieces.push(inside.slice(from), closed(end), text.slice(index + whole.length));
  return pieces.reduce((before, piece) => {
    const sharesLine = /\S[ \t]*$/.test(before.slice(before.lastIndexOf("\n") + 1)) && /^[ \t]*\S/.test(piece);
    return sharesLine ? before.trimEnd() + newline + piece.trimStart() : before + piece;
  });
}
