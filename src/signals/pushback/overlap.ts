const COMMON = new Set(
  `, . : 0 § a an the and or but if so to of in on at for with from by as is are was be it this that these there i we you
  me my our your do does did not no can could would should will have has lets please ok yes now just also then what how`.split(
    /\s+/,
  ),
);

/** One shared word between two short prompts is chance. */
const PADDING_WORDS = 2;

export function contentWords(...lists: Iterable<string>[]): Set<string> {
  const content = new Set<string>();
  for (const words of lists) for (const word of words) if (!COMMON.has(word)) content.add(word);
  return content;
}

/** From 0 to 1: the cosine of two sets of words. */
export function overlap(one: Set<string>, other: Set<string>): number {
  if (one.size > other.size) return overlap(other, one);
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return shared / (Math.sqrt(one.size * other.size) + PADDING_WORDS);
}
