/**
 * What stands between the first `<tag>` and the last `</tag>`.
 * A regular expression would be quadratic on many unclosed tags.
 */
export function elementText(text: string, tag: string): string | undefined {
  const opening = text.indexOf(`<${tag}>`);
  const end = opening < 0 ? -1 : text.lastIndexOf(`</${tag}>`);
  return end > opening ? text.slice(opening + tag.length + 2, end) : undefined;
}
