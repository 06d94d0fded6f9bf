// Two rules can share nearly every word and still differ. No count of shared words sees that, so it is checked here.
import { type Sign, signedStems } from "../text/negation.ts";
import { clauses, sentences } from "../text/sentences.ts";
import { words } from "../text/tokens.ts";
import { SPECIFIC, TELLING, type TermWeight, termOf, termOfStem } from "./terms.ts";

export interface Wording {
  /** In order, without the negations. */
  terms: string[];
  /** Each distinct term. Its sign is 0 if the text both asks for it and refuses it. */
  uses: Map<string, { sign: Sign; weight: number }>;
  /** The telling terms that each clause refuses. */
  bans: string[][];
  /** All that each clause refuses, its verb first. */
  refusals: string[][];
  words: Set<string>;
  /** The words that are set off as names. A tool may be called "make" or "open", which as words tell little. */
  names: string[];
}

export type Difference =
  /** One asks for what the other refuses, or they put two things in each other's place. */
  | "opposite"
  /** They disagree on part of it: "never force push" and "push". */
  | "conflict"
  /** Each names a thing that the other lacks: "use pnpm here" and "use yarn here". */
  | "other thing"
  /** One has a detail that the other lacks: "never push" and "never force push". */
  | "detail";

/** With more terms of its own, a text is worded freely, and what it lacks says little. */
const MAX_OWN_TERMS_OF_CLOSE_WORDING = 3;
const MIN_SHARE_OF_BAN_ASKED_FOR = 0.7;
/** Things may change places around these. */
const CONJUNCTIONS = new Set("and or y e o ou et und oder и или 和 或 と や".split(" ").map(termOf));
const CODE_SPAN = /`[^`]+`/g;
const OTHER_SCRIPT = /[\u0400-\u04ff\u3040-\u9fff\uac00-\ud7af]/;
const LATIN_WORD = /[a-z][a-z\d]*/gi;

export function readWording(text: string, weightOf: TermWeight): Wording {
  const names = words(text.match(OTHER_SCRIPT.test(text) ? LATIN_WORD : CODE_SPAN)?.join(" ") ?? "");
  const spelt = new Set([...words(text), ...names]);
  const wording: Wording = { terms: [], uses: new Map(), bans: [], refusals: [], words: spelt, names };
  for (const clause of sentences(text).flatMap(clauses)) {
    const refused: string[] = [];
    for (const { stem, sign } of signedStems(clause)) {
      const term = termOfStem(stem);
      const weight = weightOf(term);
      wording.terms.push(term);
      wording.uses.set(term, { weight, sign: (wording.uses.get(term)?.sign ?? sign) === sign ? sign : 0 });
      if (sign === -1) refused.push(term);
    }
    const ban = refused.filter((term) => weightOf(term) >= TELLING);
    if (ban.length > 0) wording.bans.push(ban);
    if (refused.length > 1) wording.refusals.push(refused);
  }
  return wording;
}

export function differenceOf(one: Wording, other: Wording): Difference | undefined {
  const [ours, theirs] = [ownWeights(one, other), ownWeights(other, one)];
  if (disagree(one, other)) return breaksBan(one, other) || breaksBan(other, one) ? "opposite" : "conflict";
  if (changePlaces(one, other)) return ours.length + theirs.length === 0 ? "opposite" : "conflict";
  if (Math.max(ours.length, theirs.length) > MAX_OWN_TERMS_OF_CLOSE_WORDING) return undefined;
  const [weName, theyName] = [namesMore(one, other), namesMore(other, one)];
  const isSpecific = (weights: number[]) => weights.some((weight) => weight >= SPECIFIC);
  if ((weName || isSpecific(ours)) && (theyName || isSpecific(theirs))) return "other thing";
  return weName || theyName || ours.length + theirs.length > 0 ? "detail" : undefined;
}

/** Whether, of the terms that either refuses and both have, more is asked for by the other than is refused by both. */
export function disagree(one: Wording, other: Wording): boolean {
  let balance = 0;
  const agreed = [...verbsOfSharedBans(one, other), ...verbsOfSharedBans(other, one)];
  for (const [term, { sign, weight }] of one.uses) {
    if (agreed.includes(term) && sign !== other.uses.get(term)?.sign) continue;
    const theirSign = other.uses.get(term)?.sign ?? 0;
    if (sign === -1 || theirSign === -1) balance += sign * theirSign * weight;
  }
  return balance < 0;
}

/** "Never push to main" does not refuse the "push" of "push to a branch, not to main". */
function verbsOfSharedBans(banning: Wording, other: Wording): string[] {
  const isRefused = (term: string) =>
    other.uses.get(term)?.sign === -1 && (other.uses.get(term)?.weight ?? 0) >= TELLING;
  return banning.refusals.flatMap(([verb = "", ...things]) => (things.some(isRefused) ? verb : []));
}

const namesMore = (one: Wording, other: Wording) => one.names.some((name) => !other.words.has(name));

/** "Install with yarn" and "install with pnpm": each has one specific term of its own, and they agree on the rest. */
export function replacesThing(one: Wording, other: Wording): boolean {
  return [ownWeights(one, other), ownWeights(other, one)].every(
    ([weight = 0, another]) => weight >= SPECIFIC && another === undefined,
  );
}

/** Whether a rule asks for one thing and refuses another, and a text names nothing of the first. */
export function lacksWhatIsAsked(text: Wording, rule: Wording): boolean {
  const asked = [...rule.uses].filter(([, { sign, weight }]) => sign === 1 && weight >= TELLING);
  return asked.length > 0 && rule.bans.length > 0 && !asked.some(([term]) => text.uses.has(term));
}

function ownWeights(one: Wording, other: Wording): number[] {
  return [...one.uses].flatMap(([term, { weight }]) => (weight >= TELLING && !other.uses.has(term) ? weight : []));
}

function breaksBan(asking: Wording, banning: Wording): boolean {
  const weigh = (terms: string[]) => terms.reduce((sum, term) => sum + (banning.uses.get(term)?.weight ?? 0), 0);
  return banning.bans.some(
    (ban) => weigh(ban.filter((term) => asking.uses.get(term)?.sign === 1)) >= MIN_SHARE_OF_BAN_ASKED_FOR * weigh(ban),
  );
}

/** "Tabs over spaces" and "spaces over tabs": the shared terms run X M Y in one, and Y M X in the other. */
function changePlaces(one: Wording, other: Wording): boolean {
  const count = (terms: string[], term: string) => terms.filter((each) => each === term).length;
  const inBoth = (term: string) => count(one.terms, term) === count(other.terms, term);
  const [ours, theirs] = [one.terms.filter(inBoth), other.terms.filter(inBoth)];
  const start = ours.findIndex((term, at) => term !== theirs[at]);
  const end = ours.findLastIndex((term, at) => term !== theirs[at]) + 1;
  if (start === -1) return false;
  const wanted = theirs.slice(start, end).join();
  // "Use pnpm, not npm" and "not npm, use pnpm" are told apart by their signs, not by their order.
  const isThing = (terms: string[]) => terms.some((term) => (one.uses.get(term)?.weight ?? 0) >= TELLING);
  const signOf = (terms: string[]) => one.uses.get(terms.at(-1) ?? "")?.sign;
  for (let middle = start + 1; middle < end - 1; middle++) {
    for (let last = middle + 1; last < Math.min(end, middle + 4); last++) {
      if (ours[last] !== theirs[start]) continue;
      const [x, between, y] = [ours.slice(start, middle), ours.slice(middle, last), ours.slice(last, end)];
      if ([...y, ...between, ...x].join() !== wanted || between.some((term) => CONJUNCTIONS.has(term))) continue;
      if (isThing(x) && isThing(y) && signOf(x) === signOf(y)) return true;
    }
  }
  return false;
}
