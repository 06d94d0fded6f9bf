import { type AST, RegExpParser } from "@eslint-community/regexpp";
import type { Matcher } from "../policy/matcher.ts";

/** Words of which a text must contain at least one. */
type Clause = string[];

const NOTHING = "[^\\s\\S]";
const CLAUSES_USED = 3;

/**
 * Expressions for the database, all of which every command that matches one of the patterns also matches. They
 * spare parsing most of the history. They hold only runs of letters and digits, because the matcher sees a command
 * with its spacing, quoting and home folder rewritten.
 */
export function patternSieves(patterns: Matcher["commands"]): string[] {
  const needed = patterns.map(({ source }) => clausesOf(new RegExpParser().parsePattern(source).alternatives));
  return Array.from({ length: CLAUSES_USED }, (_, rank) => anyOf(needed.flatMap((clauses) => clauses[rank] ?? [""])));
}

export function pathSieve(patterns: Matcher["paths"]): string {
  const needed = patterns.flatMap(({ needs }) => needs.map((texts) => rarestFirst(wordsIn(texts.join(" ")))));
  return anyOf(needed.flatMap(([best = [""]]) => best));
}

/** For lower-cased prompts. A stem can differ from its word in the last letter: "reply" gives "repli". */
export function promptSieve({ keywords, uncommon }: Matcher): string {
  const stems = [...keywords.map((phrase) => phrase.trim().split(/[ ']/)[0] ?? ""), ...uncommon];
  return anyOf(stems.map((stem) => (/^[a-z]{3,}$/.test(stem) ? stem.slice(0, -1) : stem)));
}

function anyOf(words: string[]): string {
  if (words.includes("")) return "";
  return words.length > 0 ? words.join("|") : NOTHING;
}

function clausesOf(alternatives: AST.Alternative[]): Clause[] {
  const each = alternatives.map(({ elements }) => rarestFirst(clausesInSequence(elements)));
  if (each.length === 1) return each.flat();
  return each.every((clauses) => clauses.length > 0) ? [each.flatMap(([best = []]) => best)] : [];
}

function clausesInSequence(elements: AST.Element[]): Clause[] {
  const literal = elements.map((element) => (element.type === "Character" ? String.fromCharCode(element.value) : " "));
  const nested = elements.flatMap((element) => {
    const certain = element.type === "Quantifier" && element.min > 0 ? element.element : element;
    const plainGroup = certain.type === "CapturingGroup" || (certain.type === "Group" && !certain.modifiers);
    return plainGroup ? clausesOf(certain.alternatives) : [];
  });
  return [...wordsIn(literal.join("")), ...nested];
}

function wordsIn(text: string): Clause[] {
  return (text.match(/\w+/g) ?? []).map((word) => [word]);
}

function rarestFirst(clauses: Clause[]): Clause[] {
  const shortest = (clause: Clause) => Math.min(...clause.map((word) => word.length));
  return clauses.sort((one, other) => shortest(other) - shortest(one));
}
