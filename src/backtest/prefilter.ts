import { type AST, RegExpParser } from "@eslint-community/regexpp";
import type { Matcher } from "../policy/matcher.ts";

/** Words of which a text must contain at least one. */
type Clause = string[];

const NOTHING = "[^\\s\\S]";
const UNKNOWN = "\0";
const BOUNDARY = "\\b";
const CLAUSES_USED = 3;

/**
 * Expressions for the database, all of which every command that matches one of the patterns also matches. They
 * spare parsing most of the history. They hold only runs of letters and digits, because the matcher sees a command
 * with its spacing, quoting and home folder rewritten.
 */
export function commandSieves(patterns: Matcher["commands"]): string[] {
  const needed = patterns.map(({ source }) => clausesOf(new RegExpParser().parsePattern(source).alternatives));
  return Array.from({ length: CLAUSES_USED }, (_, rank) => anyOf(needed.flatMap((clauses) => clauses[rank] ?? [""])));
}

/** A colour code can touch a word of an error message, so these ask for no word boundary. */
export function errorSieves(patterns: Matcher["errors"]): string[] {
  return commandSieves(patterns).map((sieve) => sieve.replaceAll(BOUNDARY, ""));
}

export function pathSieve(patterns: Matcher["paths"]): string {
  const needed = patterns.flatMap(({ needs }) => needs.map((texts) => rarestFirst(wordsIn(texts.join(UNKNOWN)))));
  return anyOf(needed.flatMap(([best = [""]]) => best));
}

/** For lower-cased prompts. A stem can differ from its word in the last letter: "reply" gives "repli". */
export function promptSieve(keywords: string[], uncommon: string[]): string {
  const stems = [...keywords.map((phrase) => phrase.trim().split(/[ ']/)[0] ?? ""), ...uncommon];
  return anyOf(stems.map((stem) => (/^[a-z]{3,}$/.test(stem) ? stem.slice(0, -1) : stem)));
}

function anyOf(words: string[]): string {
  if (words.includes("")) return "";
  return words.length > 0 ? words.join("|") : NOTHING;
}

/** `before` and `after` stand for what surrounds the alternatives. */
function clausesOf(alternatives: AST.Alternative[], before = UNKNOWN, after = UNKNOWN): Clause[] {
  const each = alternatives.map(({ elements }) => rarestFirst(clausesInSequence(elements, before, after)));
  if (each.length === 1) return each.flat();
  return each.every((clauses) => clauses.length > 0) ? [each.flatMap(([best = []]) => best)] : [];
}

function clausesInSequence(elements: AST.Element[], before: string, after: string): Clause[] {
  const outline = [before, ...elements.map(outlineOf), after];
  const nested = elements.flatMap((element, index) => {
    if (isGroup(element)) return clausesOf(element.alternatives, edge(outline[index]), edge(outline[index + 2]));
    return element.type === "Quantifier" && element.min > 0 && isGroup(element.element)
      ? clausesOf(element.element.alternatives)
      : [];
  });
  return [...wordsIn(outline.join("")), ...nested];
}

function isGroup(element: AST.Element): element is AST.Group | AST.CapturingGroup {
  return element.type === "CapturingGroup" || (element.type === "Group" && !element.modifiers);
}

/** A literal is itself, and whatever is sure to end a word is a space. */
function outlineOf(element: AST.Element): string {
  if (element.type === "Character") return String.fromCharCode(element.value);
  return /^(?:[$^]|\\b|\\s\+?)$/.test(element.raw) ? " " : UNKNOWN;
}

function edge(neighbour = UNKNOWN): string {
  return /\w/.test(neighbour) ? UNKNOWN : neighbour;
}

function wordsIn(outline: string): Clause[] {
  const boundary = (neighbour = UNKNOWN) => (neighbour === UNKNOWN ? "" : BOUNDARY);
  return Array.from(outline.matchAll(/\w+/g), ({ 0: word, index }) => [
    boundary(outline[index - 1]) + word + boundary(outline[index + word.length]),
  ]);
}

function rarestFirst(clauses: Clause[]): Clause[] {
  const shortest = (clause: Clause) => Math.min(...clause.map((word) => word.replaceAll(BOUNDARY, "").length));
  return clauses.sort((one, other) => shortest(other) - shortest(one));
}
