import { memoize } from "es-toolkit";
import { SPACED_PHRASES, SPACED_WORDS } from "./spaced-words.ts";

interface Meaning {
  english: string;
  /** The word alone shows that the clause is not English. */
  telling: boolean;
}

// One telling word, or this many of the others.
const SIGNS_OF_FOREIGN = 3;

const WHOLE = new Map<string, Meaning>();
const STARTS = new Map<string, Meaning>();
for (const line of SPACED_WORDS.split("\n")) {
  const [english = "", foreign = ""] = line.toLowerCase().split(": ");
  for (const word of foreign.split(" ")) {
    const table = word.endsWith("*") ? STARTS : WHOLE;
    table.set(word.replace(/[*?]$/, ""), { english, telling: !word.endsWith("?") });
  }
}
const START = new RegExp(`^(?:${[...STARTS.keys()].sort((a, b) => b.length - a.length).join("|")})`);

const ELISION = /^[ndlj]'(?=[aeiouhé].)/;
// Russian and Korean nouns change their ends with their place in the sentence.
const ENDING =
  /(?<=[а-я]{4})(?:[ая]ми|ого|ему|[ое][вйм]|[аяыи][хм]|[аеиоуыьюя])$|(?<=[가-힣]{2})(?:에서|으로|[은는을를에로도])$/;

// People leave accents out. Only Latin letters lose theirs: Hangul would fall apart.
const folded = (word: string) =>
  word.replace(/[à-ÿ]/g, (letter) => letter.normalize("NFD").charAt(0)).replaceAll("ё", "е");

const meaningOf = (word: string) => WHOLE.get(word) ?? STARTS.get(START.exec(word)?.[0] ?? "");
const signOf = memoize((word: string) => {
  const meaning = meaningOf(folded(word));
  return ELISION.test(word) || meaning?.telling ? SIGNS_OF_FOREIGN : Number(meaning !== undefined && word.length > 1);
});

/** Whether a clause's words are in one of the languages of spaced-words.ts. "No uses" is all English words, and Spanish. */
export function isSpacedForeign(words: string[]): boolean {
  const signs = words.reduce((sum, word) => sum + signOf(word), 0);
  return signs >= SIGNS_OF_FOREIGN || (words[0] === "no" && words[1] === "uses" && words[2] !== "of");
}

/** A clause's words as one text, in English as far as the lists go. */
export function glossSpaced(words: string[]): string {
  if (!isSpacedForeign(words)) return words.join(" ");
  const typed = words.map((word) => folded(word.replace(ELISION, "$& "))).join(" ");
  const english = SPACED_PHRASES.reduce((text, [phrase, meaning]) => text.replace(phrase, meaning), typed)
    .split(" ")
    .map((word) => meaningOf(word)?.english ?? word.replace(ENDING, ""))
    .filter(Boolean)
    .join(" ");
  // These languages drop the subject, so "no funciona" and "no sé" would read as bans.
  return /^(?:still )?(?:no|not|don't) (?:works|i know)\b|^works\b/.test(english) ? `it ${english}` : english;
}
