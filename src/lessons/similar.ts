import { stem, words } from "../text/tokens.ts";
import type { Rule } from "./lesson.ts";

export const MIN_SIMILARITY = 0.5;

// Negations stay: they are what tells a rule from its opposite.
const FILLER = new Set("a an and are as at be by for from in is it its of on or so that the this to with".split(" "));

// Mining words every instruction and insight in these frames, which would outweigh a short rule's own words.
const FRAME =
  /the user had to (?:say|bring up the failing)|before finishing|(?:rule out a )?known cause(?: first)?|the root cause(?= in)|the agent admitted|in [\d,]+ conversations|unless told otherwise|without being reminded/gi;

const MINED_MISTAKE = /^`.+?` fails with `.+?`; /;

type Wording = Pick<Rule, "summary" | "problem" | "solution"> & Partial<Pick<Rule, "triggers">>;

// Every mined draft is compared with every lesson.
const stemsOfRule = new WeakMap<Wording, Set<string>>();

function stemsOf(rule: Wording): Set<string> {
  let stems = stemsOfRule.get(rule);
  if (!stems) {
    const meaningful = words(`${rule.summary} ${rule.problem} ${rule.solution}`.replace(FRAME, "")).filter(
      (word) => !FILLER.has(word),
    );
    stems = new Set(meaningful.map(stem));
    stemsOfRule.set(rule, stems);
  }
  return stems;
}

/** The Jaccard similarity, from 0 to 1, of the word stems of two rules. */
export function similarity(one: Wording, other: Wording): number {
  const [ours, theirs] = [stemsOf(one), stemsOf(other)];
  let shared = 0;
  for (const word of ours) if (theirs.has(word)) shared++;
  return shared === 0 ? 0 : shared / (ours.size + theirs.size - shared);
}

/** Mistakes of one cause share most of their words: "psql is not on the PATH" and "yq is not on the PATH". */
function areOtherMistakes(one: Wording, other: Wording): boolean {
  if (one.summary === other.summary || !MINED_MISTAKE.test(one.summary) || !MINED_MISTAKE.test(other.summary))
    return false;
  const [ours = [], theirs = []] = [one.triggers?.errorPatterns, other.triggers?.errorPatterns];
  return ours.length > 0 && theirs.length > 0 && !ours.some((pattern) => theirs.includes(pattern));
}

/** The closest of `others`, if it is close enough to be the same lesson. */
export function findSimilar<Other extends Wording>(rule: Wording, others: Other[]): Other | undefined {
  const close = others.filter((other) => similarity(rule, other) >= MIN_SIMILARITY && !areOtherMistakes(rule, other));
  return close.sort((one, other) => similarity(rule, other) - similarity(rule, one))[0];
}
