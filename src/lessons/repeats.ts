import { memoize, once } from "es-toolkit";
import { Matcher } from "../model/matcher.ts";
import { stem, words } from "../text/tokens.ts";
import { labelledCheck } from "./check.ts";
import { isFirm, labelledTriggers, MINED_ENDING, type Rule } from "./lesson.ts";
import { inScope } from "./scope.ts";

const FILLER = new Set(
  `a an the to of in on for with it its is are be you your we our this that any every each all please always remember
  make sure must should need do not don't never ever and first just`.split(/\s+/),
);
/** What follows one of these cannot change places with the rest: "tabs over spaces". */
const ORDERING = new Set(["before", "after", "over", "than", "instead", "from", "into", "then"].map(stem));

/** It remembers the texts that it has read, and an import compares each lesson with all before it. */
export const ruleMatcher = once(() => new Matcher());

/** The lesson that already says this, in all the same places and on the same occasion. An exact copy comes first. */
export function findRepeated<Known extends Rule>(rule: Rule, lessons: Known[]): Known | undefined {
  return findAlike(
    rule,
    lessons.filter((lesson) => appliesWherever(lesson, rule)),
  );
}

/** The same, wherever the two apply. */
export function findAlike<Known extends Rule>(rule: Rule, lessons: Known[]): Known | undefined {
  const rivals = lessons.filter((lesson) => sharesOccasion(lesson, rule));
  return (
    rivals.find((lesson) => isCopy(rule, lesson)) ??
    rivals.find(({ solution }) => saysNothingElse(solution, rule.solution))
  );
}

/**
 * To the matcher, a rule is the same with a detail more or less: "never push" and "never force push". Refusing one
 * for the other would lose that detail, so the two must also name the same things in the same roles.
 */
function saysNothingElse(one: string, other: string): boolean {
  if (subjectsOf(one) !== subjectsOf(other)) return false;
  return hasSymbolsOf(one, other) && hasSymbolsOf(other, one) && ruleMatcher().compare(one, other).same === "sure";
}

/** A flag, an operator, a path or a name with a symbol in it. */
const SYMBOLIC = /^-+\w|^\.+[\w/]|\w[_#]|\w\+|[<>=^~|&$@/\\]/;

/** Words are compared without case and symbols, but `-d` is not `-D`, nor C++ C#. */
export function hasSymbolsOf(text: string, wanted: string): boolean {
  const piecesOf = (some: string) =>
    some.split(/[\s`*"'“”‘’(),;。，、]+/).map((piece) => piece.replace(/[.:!?]+$/, ""));
  const pieces = new Set(piecesOf(text));
  return piecesOf(wanted).every((piece) => !SYMBOLIC.test(piece) || pieces.has(piece));
}

const subjectsOf = memoize((text: string) => {
  const stems = words(text.replace(MINED_ENDING, ""))
    .filter((word) => !FILLER.has(word))
    .map(stem);
  const inRoles = stems.map((word, index) =>
    ORDERING.has(stems[index - 1] ?? "") ? `${stems[index - 1]} ${word}` : word,
  );
  return [...new Set(inRoles)].sort().join();
});

/** Whether a lesson holds all of a rule: its words and every trigger. Then nothing is lost with the rule. */
export function isCopy(rule: Rule, lesson: Rule): boolean {
  const known = triggersOf(lesson);
  return (
    rule.solution === lesson.solution &&
    rule.problem === lesson.problem &&
    (rule.type !== "protocol" || lesson.type === "protocol") &&
    triggersOf(rule).every((trigger) => known.includes(trigger))
  );
}

function appliesWherever(lesson: Rule, rule: Rule): boolean {
  const covers = (wide: string[], narrow: string[]) =>
    wide.length === 0 || (narrow.length > 0 && narrow.every((one) => wide.includes(one)));
  const coversProjects =
    lesson.scopes.length === 0 ||
    (rule.scopes.length > 0 && rule.scopes.every(({ name, keys }) => inScope(lesson.scopes, [name, ...keys])));
  return coversProjects && covers(lesson.stacks, rule.stacks) && covers(lesson.agents, rule.agents);
}

/** "Ask the user first" about one command is another lesson than the same words about another. */
function sharesOccasion(lesson: Rule, rule: Rule): boolean {
  // A protocol stops no call, so a nudge, check or guard in the same words adds to it.
  if (lesson.type === "protocol" && !isFirm(rule)) return true;
  const known = triggersOf(lesson);
  return triggersOf(rule).some((trigger) => known.includes(trigger));
}

const listedTriggers = new WeakMap<Rule, string[]>();

function triggersOf(rule: Rule): string[] {
  const listed =
    listedTriggers.get(rule) ??
    [...labelledTriggers(rule.triggers), ...labelledCheck(rule.check)].map((trigger) => trigger.join(":"));
  listedTriggers.set(rule, listed);
  return listed;
}
