import { escapeRegExp } from "es-toolkit";
import { setApart } from "../text/own-words.ts";

const APOSTROPHE = "['’‘ʼ]";
// Chinese, Japanese and Thai put no space between words, so there any place can be a word's edge.
const WORD_CHARACTER = String.raw`[[\p{L}\p{N}\p{M}_]--[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}]]`;
const ENDS_IN_WORD = new RegExp(`${WORD_CHARACTER}$`, "v");
const STARTS_IN_WORD = new RegExp(`^${WORD_CHARACTER}`, "v");
const CONTRACTION = new RegExp(`${WORD_CHARACTER}${APOSTROPHE}$`, "v");
const CONTRACTED = new RegExp(`^${APOSTROPHE}${WORD_CHARACTER}`, "v");
const EDGE_CHARS = 3;

/** What a person said in a prompt: their quotations stay, while logs, code and lines after `>` go. */
export function spokenText(prompt: string, pasted?: string | null): string {
  const { own, quoted } = setApart(prompt, { pasted });
  return [own, ...quoted.split("\n").filter((line) => !/^ {0,3}>/.test(line))].join("\0").normalize();
}

/** Tells whether a `spokenText` has the phrase as whole words, in any case and with any apostrophe. */
export function phraseFinder(phrase: string): (spoken: string) => boolean {
  const source = escapeRegExp(phrase.normalize().trim())
    .replace(/\s+/g, "\\s+")
    .replace(new RegExp(APOSTROPHE, "g"), APOSTROPHE);
  const pattern = new RegExp(source, "giu");
  return (spoken) => {
    pattern.lastIndex = 0;
    for (let found = pattern.exec(spoken); found; found = pattern.exec(spoken)) {
      if (isEdge(spoken, found.index) && isEdge(spoken, pattern.lastIndex)) return true;
      // The next match may overlap this one. A whole code point is skipped, or the search would step back to it.
      pattern.lastIndex = found.index + ([...found[0]][0]?.length ?? 1);
    }
    return false;
  };
}

function isEdge(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - EDGE_CHARS), at), text.slice(at, at + EDGE_CHARS)];
  if (ENDS_IN_WORD.test(before)) return !STARTS_IN_WORD.test(after) && !CONTRACTED.test(after);
  return !(CONTRACTION.test(before) && STARTS_IN_WORD.test(after));
}

/** A pattern for SQL that every prompt with one of the phrases matches: the longest plain run of each. */
export function anyWordOf(phrases: string[]): string {
  const longestRun = (phrase: string) =>
    phrase
      .split(new RegExp(`\\s|${APOSTROPHE}`))
      .reduce((longest, run) => (run.length > longest.length ? run : longest));
  return phrases
    .flatMap((phrase) => ["NFC", "NFD"].map((form) => escapeRegExp(longestRun(phrase).normalize(form))))
    .join("|");
}
