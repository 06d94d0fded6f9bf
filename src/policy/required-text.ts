// Most patterns cannot match most texts, which a search for plain text shows at a fraction of the cost. The hooks use
// that to compile few expressions, and the backtest to have the database skip most of the history.
import { type AST, RegExpParser } from "@eslint-community/regexpp";
import type { Needs, Pattern } from "./matcher.ts";

/** Plain characters of a pattern, and whether a word is sure to end just before and just after them. */
interface Literal {
  text: string;
  breakBefore: boolean;
  breakAfter: boolean;
}

/** Every match contains at least one of these. */
type Choice = Literal[];

const WORD_BREAK = /^(?:[$^]|\\b|\\s\+?|\(\?: \|\$\))$/;
const BOUNDARY = "\\b";
const NOTHING = "[^\\s\\S]";
const FILTERS = 3;

/** What every match of a regular expression contains, the rarest first. */
export function requiredText(source: string): Needs {
  return choicesIn(source).map((choice) => choice.map(({ text }) => text));
}

/**
 * Expressions for the database, all of which match every command that one of the patterns matches. They hold only
 * letters and digits, because the matcher sees a command with its spacing, quoting and home folder rewritten.
 */
export function commandFilters(patterns: Pick<Pattern, "source" | "flags">[]): string[] {
  const needed = patterns.map(({ source, flags }) => (flags ? [] : wordChoices(choicesIn(source))));
  return Array.from({ length: FILTERS }, (_, rank) => anyOf(needed.flatMap((choices) => choices[rank] ?? [""])));
}

/** A colour code can touch a word of an error message, so these ask for no word boundary. */
export function errorFilters(patterns: Pattern[]): string[] {
  return commandFilters(patterns).map((filter) => filter.replaceAll(BOUNDARY, ""));
}

export function pathFilter(patterns: Pattern[]): string {
  const literal = (text: string) => ({ text, breakBefore: false, breakAfter: false });
  return anyOf(patterns.flatMap(({ needs }) => wordChoices(needs.map((texts) => texts.map(literal)))[0] ?? [""]));
}

/** For lower-cased prompts. A stem can differ from its word in the last letter: "reply" gives "repli". */
export function promptFilter(keywords: string[], uncommon: string[]): string {
  const stems = [...keywords.map((phrase) => phrase.trim().split(/[ ']/)[0] ?? ""), ...uncommon];
  return anyOf(stems.map((stem) => (/^[a-z]{3,}$/.test(stem) ? stem.slice(0, -1) : stem)));
}

function anyOf(words: string[]): string {
  if (words.includes("")) return "";
  return words.length > 0 ? words.join("|") : NOTHING;
}

function choicesIn(source: string): Choice[] {
  return choicesAmong(new RegExpParser().parsePattern(source).alternatives, false, false);
}

function choicesAmong(alternatives: AST.Alternative[], breakBefore: boolean, breakAfter: boolean): Choice[] {
  const each = alternatives.map(({ elements }) =>
    longestFirst(choicesInSequence(elements, breakBefore, breakAfter), ({ text }) => text.length),
  );
  if (each.length === 1) return each.flat();
  return each.every((choices) => choices.length > 0) ? [each.flatMap(([best = []]) => best)] : [];
}

function choicesInSequence(elements: AST.Element[], breakBefore: boolean, breakAfter: boolean): Choice[] {
  const breaksAt = (index: number) => {
    const element = elements[index];
    if (!element) return index < 0 ? breakBefore : breakAfter;
    return element.type === "Character" ? /\W/.test(String.fromCharCode(element.value)) : WORD_BREAK.test(element.raw);
  };
  const choices: Choice[] = [];
  let text = "";
  for (const [index, element] of elements.entries()) {
    if (element.type === "Character") {
      text += String.fromCharCode(element.value);
      if (elements[index + 1]?.type === "Character") continue;
      choices.push([{ text, breakBefore: breaksAt(index - text.length), breakAfter: breaksAt(index + 1) }]);
      text = "";
    } else if (isGroup(element)) {
      choices.push(...choicesAmong(element.alternatives, breaksAt(index - 1), breaksAt(index + 1)));
    } else if (element.type === "Quantifier" && element.min > 0 && isGroup(element.element)) {
      choices.push(...choicesAmong(element.element.alternatives, false, false));
    }
  }
  return choices;
}

function isGroup(element: AST.Element): element is AST.Group | AST.CapturingGroup {
  return element.type === "CapturingGroup" || (element.type === "Group" && !element.modifiers);
}

/** The same choices among whole words: each word of a lone literal, or the longest word of each alternative. */
function wordChoices(choices: Choice[]): string[][] {
  const length = (word: string) => word.replaceAll(BOUNDARY, "").length;
  const ofWords = choices.flatMap((choice) => {
    const each = choice.map((literal) => wordsOf(literal).sort((one, other) => length(other) - length(one)));
    if (each.length === 1) return each.flat().map((word) => [word]);
    return each.every((words) => words.length > 0) ? [each.map(([longest = ""]) => longest)] : [];
  });
  return longestFirst(ofWords, length);
}

function wordsOf({ text, breakBefore, breakAfter }: Literal): string[] {
  return Array.from(text.matchAll(/\w+/g), ({ 0: word, index }) => {
    const [starts, ends] = [index > 0 || breakBefore, index + word.length < text.length || breakAfter];
    return `${starts ? BOUNDARY : ""}${word}${ends ? BOUNDARY : ""}`;
  });
}

/** A choice is as rare as its shortest member. */
function longestFirst<Member>(choices: Member[][], length: (member: Member) => number): Member[][] {
  const shortest = (choice: Member[]) => Math.min(...choice.map(length));
  return choices.sort((one, other) => shortest(other) - shortest(one));
}
