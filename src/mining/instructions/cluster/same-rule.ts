import { practicesIn } from "../language/practices.ts";
import { isLight, opposite } from "../language/terms.ts";
import { type Cluster, SURE_SCORE } from "./choose.ts";
import { isName } from "./traits.ts";

const MIN_SHARED_TERMS = 2;
const MIN_SHARE_OF_SHORTER = 0.6;
const MAX_TERMS_ABOUT_ONE_NAME = 2;

/** The terms of a draft's wording, and those that its clauses have in common. */
export interface Gist {
  worded: string[];
  core: string[];
}

const telling = ({ worded }: Gist) => worded.filter((term) => !isLight(term));

/**
 * Whether a draft only says again what a better one says. Two clusters can grow from different words of like
 * sentences, which shows only once each is worded.
 */
export function saysAgain(later: Gist, better: Gist): boolean {
  const [ours, theirs] = [telling(later), telling(better)];
  if (ours.some((term) => theirs.includes(opposite(term)))) return false;
  // Each turns on something that the other lacks: "ask the architect agent" and "ask the security agent".
  const own = ours.filter((term) => later.core.includes(term) && !theirs.includes(term));
  const theirOwn = theirs.filter((term) => better.core.includes(term) && !ours.includes(term));
  if (own.some(isName) && theirOwn.some(isName)) return false;
  if (practicesIn(later.worded).some((name) => practicesIn(better.worded).includes(name))) return true;
  const shared = ours.filter((term) => theirs.includes(term));
  if (shared.some(isName) && theirs.length <= MAX_TERMS_ABOUT_ONE_NAME && !theirOwn.some(isName)) return true;
  if (own.length > 0 && theirOwn.length > 0 && [...own, ...theirOwn].some(isName)) return false;
  return shared.length >= Math.max(MIN_SHARED_TERMS, MIN_SHARE_OF_SHORTER * Math.min(ours.length, theirs.length));
}

/** Someone who says "never push to main" and now and then "push to main" has one rule, with exceptions. */
export function isExceptionTo(rule: Cluster, later: Cluster): boolean {
  if (later.plain || later.score >= SURE_SCORE || later.clauses.length >= rule.clauses.length) return false;
  const core = [...later.core.keys()].filter((term) => !isLight(term));
  const opposes = (terms: string[]) => core.filter((term) => terms.includes(opposite(term))).length;
  return rule.clauses.some(
    ({ terms }) => opposes(terms) >= Math.max(MIN_SHARED_TERMS, MIN_SHARE_OF_SHORTER * core.length),
  );
}
