import { compareWith } from "../lessons/files/stated.ts";
import { ruleMatcher } from "../lessons/repeats.ts";
import type { Matcher } from "../model/matcher.ts";
import { sentences } from "../text/sentences.ts";
import { stem, words } from "../text/tokens.ts";
import type { DerivedTest } from "./tests/derive-test.ts";

/** Sentences are compared only if they share this much of the shorter one's words. */
const MIN_SHARED = 0.5;
const GRAMMAR = new Set(
  "a an the to of in on for with and or is are be do not don't never always must should you use it".split(" "),
);
const ORDERS =
  /^\W*(?:(?:you|we) )?(?:never|always|do not|don['’]t|must|should|avoid|use|prefer|run|add|write|keep|put|include|commit|push|ask|no)\b|不要|禁止|必须/i;
const HEDGE = /\b(?:unless|except|if|when|only|until|without)\b/i;
const REFUSES = /^\W*(?:(?:you|we) )?(?:never|do not|don['’]t|(?:must|should) not|avoid)\b/i;
const NEGATION = /\b(?:never|not|no|avoid|instead|rather|over)\b|n['’]t\b/i;
const ADDS = /^(?:write|include|create|put)$/;
const CHOICE =
  /^\W*(?:always )?(?:(?:use|prefer) (.{1,24}?) (?:for|as) (.{3,40}?)|(\w+(?: \w+)?) (?:with|using) (\S+(?: \S+)?))[.!]?$/i;

/** A rule or a lesson. */
export interface Claim {
  id: string;
  text: string;
  under: string[];
  derived: DerivedTest;
}

export interface Relation<One> {
  one: One;
  other: One;
  kind: "contradicts" | "repeats";
}

/** The pairs that say opposite things or the same thing, among those that one session can be given together. */
export function relate<One extends Claim>(claims: One[], meet: (one: One, other: One) => boolean): Relation<One>[] {
  const matcher = ruleMatcher();
  const read = claims.map((claim) => {
    const { test, reading, guessed } = claim.derived;
    const bansAlways = test && !test.conditional && !test.first && !guessed;
    const patterns = (bansAlways && test.forbids.commandPatterns) || [];
    return {
      claim,
      stems: new Set(stemsOf(claim.text)),
      orders: sentences(claim.text).filter((sentence) => ORDERS.test(sentence) && !HEDGE.test(sentence)),
      bans: patterns.map((source) => new RegExp(source)),
      banKey: bansAlways && !test.partial ? JSON.stringify([test.forbids, test.keeps]) : undefined,
      // Choosing a package manager is asking for its `install`.
      wants: HEDGE.test(claim.text)
        ? []
        : reading.wanted.flatMap(({ text }) => (text.includes(" ") ? text : [text, `${text} install`])),
      choice: choiceIn(claim.text),
    };
  });
  type Read = (typeof read)[number];
  const forbids = (one: Read, other: Read) => one.bans.some((ban) => other.wants.some((command) => ban.test(command)));

  function kindOf(one: Read, other: Read): Relation<One>["kind"] | undefined {
    if (forbids(one, other) || forbids(other, one)) return "contradicts";
    if (one.banKey && one.banKey === other.banKey) return "repeats";
    const sameTitles = one.claim.under.at(-1) === other.claim.under.at(-1) || ![one, other].some(isUnderSubject);
    if (sameTitles && one.choice && one.choice.job === other.choice?.job && one.choice.pick !== other.choice.pick)
      return "contradicts";
    let shared = 0;
    for (const word of one.stems) if (other.stems.has(word)) shared++;
    if (shared === 0 || shared < MIN_SHARED * Math.min(one.stems.size, other.stems.size)) return undefined;
    if (says(one.claim, other.claim) || says(other.claim, one.claim)) return "repeats";
    const opposed = one.orders.some((ours) => other.orders.some((theirs) => isOpposite(matcher, ours, theirs)));
    if (opposed) return "contradicts";
    const isSame =
      one.orders.length > 0 && other.orders.length > 0 && shared === Math.max(one.stems.size, other.stems.size);
    return isSame &&
      namesAllOf(one.claim, other.claim) &&
      matcher.compare(one.claim.text, other.claim.text).same === "sure"
      ? "repeats"
      : undefined;
  }

  return read.flatMap((one, index) =>
    read.slice(index + 1).flatMap((other) => {
      const kind = meet(one.claim, other.claim) && kindOf(one, other);
      return kind ? { one: one.claim, other: other.claim, kind } : [];
    }),
  );
}

/** Whether one says all that the other does, so that nothing is lost with the other. */
export function says(one: Claim, other: Claim): boolean {
  if (one.text === other.text && one.under.join() === other.under.join()) return true;
  if (!ORDERS.test(other.text) || !namesAllOf(one, other)) return false;
  return compareWith([one]).stating({ summary: other.text, solution: other.text }) !== undefined;
}

/** `git add -A` and `git add .` have the same words. */
function namesAllOf({ derived: ours }: Claim, { derived: theirs }: Claim): boolean {
  return theirs.reading.names.every(({ text }) => ours.reading.names.some((name) => name.text === text));
}

/** "Never push to main" and "push to a branch" share most words, and are no opposites: one must be within the other. */
function isOpposite(matcher: Matcher, ours: string, theirs: string): boolean {
  if (bansAllOf(ours, theirs) || bansAllOf(theirs, ours)) return true;
  const [one = [], other = []] = [ours, theirs].map(stemsOf).sort((a, b) => a.length - b.length);
  const isWithin = one.every((word) => other.includes(word)) && other.length - one.length <= 1;
  return isWithin && matcher.compare(ours, theirs).opposite;
}

/** "Never squash commits" leaves no room for "squash commits before merging". A command is judged by its test. */
function bansAllOf(ban: string, order: string): boolean {
  if (!REFUSES.test(ban) || ban.includes("`") || NEGATION.test(order)) return false;
  const [banned, asked] = [stemsOf(ban), stemsOf(order)];
  const opens = (some: string[]) => banned.every((word, at) => some[at] === word);
  // "Add doc comments" asks to add comments.
  return banned.length > 1 && (opens(asked) || opens(asked.toSpliced(1, 1)));
}

function stemsOf(text: string): string[] {
  return words(text)
    .filter((word) => !GRAMMAR.has(word))
    .map((word) => stem(word.replace(ADDS, "add")));
}

/** "Use tabs for indentation" and "Indent with tabs" pick `tabs` for the job `indent`. */
function choiceIn(text: string): { job: string; pick: string } | undefined {
  const [, picked, forJob, job = forJob, pick = picked] = CHOICE.exec(text) ?? [];
  const stems = (some: string) => stemsOf(some).join(" ");
  return job && pick && stems(job) ? { job: stems(job), pick: stems(pick) } : undefined;
}

/** Under "Python" and "Go", two rules can choose differently for one job. */
function isUnderSubject({ claim }: { claim: Claim }): boolean {
  return claim.under.some((title) =>
    /\b(?:python|go|rust|java\w*|typescript|ruby|ya?ml|frontend|backend|web|api|server|client)\b/i.test(title),
  );
}
