// Edits JSON text in place, so that its order, spacing and large numbers survive, and a removal undoes an insertion.
import { applyEdits, findNodeAtLocation, format, type JSONPath, modify, parseTree } from "jsonc-parser";

/** Only what is added is laid out: left to itself, `modify` reflows every line that it touches. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const json = text.trim() ? text : `${text}{}\n`;
  const [edit] = modify(readable(json), path, value, {});
  if (!edit) return text;
  const changed = applyEdits(json, [edit]);
  const indent = /^[ \t]+(?=")/m.exec(json)?.[0] ?? "  ";
  const style = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  const end = edit.offset + edit.content.length;
  const isOnlyChild = edit.length === 0 && !edit.content.startsWith(",");
  const layout = format(readable(changed), undefined, style).filter(
    ({ offset }) =>
      (offset > edit.offset && offset < end) || (isOnlyChild && (offset === edit.offset || offset === end)),
  );
  return applyEdits(changed, layout);
}

/** `modify` can remove too, but it breaks an array whose last item touches the closing bracket. */
export function withoutValue(text: string, path: JSONPath): string {
  const root = parseTree(readable(text));
  const value = root && findNodeAtLocation(root, path);
  const node = value?.parent?.type === "property" ? value.parent : value;
  if (!node?.parent?.children) return text;
  const { children, offset, length } = node.parent;
  const at = children.indexOf(node);
  const [previous, next] = [children[at - 1], children[at + 1]];
  const cut = (from: number, to: number) => text.slice(0, from) + text.slice(to);
  if (previous) return cut(previous.offset + previous.length, node.offset + node.length);
  return next ? cut(node.offset, next.offset) : cut(offset + 1, offset + length - 1);
}

/** The parser knows no byte order mark, and a space keeps the offsets. */
function readable(text: string): string {
  return text.replace(/^\ufeff/, " ");
}
