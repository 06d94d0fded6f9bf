import { glossSpaced } from "./gloss-spaced.ts";
import { VERBS } from "./vocabulary.ts";

// A person's request is at one end of a long prompt.
const MAX_SENTENCES_FROM_AN_END = 20;
const MAX_SENTENCE_CHARS = 600;

const SENTENCE_END = / (?<=[.!?] )(?<!\b(?:e\.g|i\.e|vs|\d)\. )|\n/;
const BULLET = /^(?:[-*•❯#]+|\(?(?:\d{1,2}|[a-zA-Z])[.):](?= ))\s*/;
const JOINT =
  /([,;] (?:and |but |so )?(?:then )?|[，；、]| [-–—+] |—| -> | \(| (?:and then|and|but|then|so|y|et|und|и) )/i;
const OPENS_A_CLAUSE = /^(?:please|also|don'?t|never|always|no|let'?s|can|could|we|i|you|it|only|just|stop|avoid)$/;

export function sentencesOf(text: string): string[] {
  const all = text
    .replace(/[。！？]/g, "$&\n")
    .split(SENTENCE_END)
    .filter((sentence) => /\p{L}/u.test(sentence));
  all.splice(MAX_SENTENCES_FROM_AN_END, all.length - 2 * MAX_SENTENCES_FROM_AN_END);
  return all.map((sentence) => sentence.slice(0, MAX_SENTENCE_CHARS).trim().replace(BULLET, ""));
}

/** A stretch of a sentence, by its offsets. */
export interface Span {
  start: number;
  end: number;
}

/** Cuts a sentence where a new request starts. The items of a list stay together, and so does "commit and push". */
export function clauseSpans(sentence: string): Span[] {
  const [first = "", ...rest] = sentence.split(JOINT);
  let open = { start: 0, end: first.length };
  const spans = [open];
  for (let index = 0; index < rest.length; index += 2) {
    const [joint = "", next = ""] = rest.slice(index, index + 2);
    const start = open.end + joint.length;
    if (startsAnew(sentence.slice(open.start, open.end), joint, next)) {
      open = { start, end: start + next.length };
      spans.push(open);
    } else open.end = start + next.length;
  }
  return spans;
}

function startsAnew(before: string, joint: string, next: string): boolean {
  if (/[，；、;–—>-]|but/.test(joint)) return true;
  const opener = glossSpaced([/^[a-zà-ÿа-я']+/i.exec(next)?.[0].toLowerCase() ?? ""]);
  const isOneWord = (text: string) => !text.trim().includes(" ");
  if (VERBS.has(opener)) return !isOneWord(next) && (joint.includes(",") || !isOneWord(before));
  if (OPENS_A_CLAUSE.test(opener) || joint.includes("so")) return true;
  return joint === ", " && next.split(" ", 4).length > 3;
}
