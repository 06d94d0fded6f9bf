/** A word, with any marks inside it as in a path or a link. In scripts without spaces, one character. */
const TOKEN = /\w(?:[!-~]*\w)?|[\p{Script=Latin}\p{Script=Cyrillic}\p{M}]+|\s+|./gsu;

/** The fixed parts of a request. One argument goes between each two of them. */
export type Template = string[];

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];
const isSame = (one = "", other = "") => one.toLowerCase() === other.toLowerCase();

/** What two requests have in common: all but one run of words, or all but one word wherever it stands. */
export function templateOf(one: string, other: string): Template {
  if (one === other) return [one];
  const [ours, theirs] = [tokensOf(one), tokensOf(other)];
  const shorter = Math.min(ours.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isSame(ours[head], theirs[head])) head++;
  if (head === ours.length && head === theirs.length) return [one];

  const isArgument = (at: number) => ours[at] === ours[head] && theirs[at] === theirs[head];
  if (ours.length === theirs.length && ours.every((token, at) => isArgument(at) || isSame(token, theirs[at]))) {
    const parts = [""];
    for (const [at, token] of ours.entries()) {
      if (isArgument(at)) parts.push("");
      else parts[parts.length - 1] += token;
    }
    return parts;
  }
  while (head + tail < shorter && isSame(ours.at(-1 - tail), theirs.at(-1 - tail))) tail++;
  return [ours.slice(0, head).join(""), ours.slice(ours.length - tail).join("")];
}

/** What a request fills a template with: "" if nothing, and undefined if it is another request. */
export function argumentIn(request: string, template: Template): string | undefined {
  const slots = template.length - 1;
  const length = (request.length - template.join("").length) / (slots || 1);
  if (length < 0 || !Number.isInteger(length)) return undefined;
  const start = template[0]?.length ?? 0;
  const argument = request.slice(start, start + length);
  return isSame(template.join(argument), request) ? argument : undefined;
}

const LEADING_GAP = /^[,.;:]?\s+/;

/**
 * Where a request is sometimes typed with an addition, the space beside that is in the argument. Nobody types it when
 * they call a command, so it moves into the template.
 */
export function spaced(template: Template, given: string[]): { template: Template; examples: string[] } {
  const typed = given.filter((argument) => argument.trim());
  const gap = (sign: RegExp) => (typed.some((argument) => sign.test(argument)) ? " " : "");
  const parts = template.map((part, at) => {
    const before = at > 0 && /^\S/.test(part) ? gap(/\s$/) : "";
    const after = at < template.length - 1 && /\S$/.test(part) ? gap(LEADING_GAP) : "";
    return before + part + after;
  });
  return { template: parts, examples: typed.map((argument) => argument.replace(LEADING_GAP, "").trim()) };
}
