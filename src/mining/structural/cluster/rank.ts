import { isCommon } from "../../../policy/common-words.ts";
import { CRAFT } from "../language/vocabulary.ts";
import type { Requests } from "../requests.ts";
import { FEATURE_NAMES, featureReader } from "./features.ts";
import { findGroups, type Group } from "./groups.ts";
import { isAboutManner, isLight, isPlainRule } from "./plain-rule.ts";

const PLAIN_RULE_SCORE = 0.5;

/** A logistic regression: the log-odds of each feature, and `bias`. */
export type Weights = Record<string, number>;

export interface Ranked extends Group {
  /** About the probability that the group is a standing instruction. */
  score: number;
}

/** Best first. */
export function rankGroups(requests: Requests, weights: Weights): Ranked[] {
  const featuresOf = featureReader(requests);
  const ordered = FEATURE_NAMES.map((name) => weights[name] ?? 0);
  const ranked = findGroups(requests.instructing, requests.usage)
    .filter(({ terms, clauses }) => (terms.length === 0 || !terms.every(isLight)) && clauses.some(isAboutManner))
    .map((group) => {
      const logOdds = featuresOf(group).reduce((sum, value, at) => sum + value * (ordered[at] ?? 0), weights.bias ?? 0);
      const learned = 1 / (1 + Math.exp(-logOdds));
      const plain = isPlainRule(group);
      const floor = plain ? PLAIN_RULE_SCORE : 0;
      return { terms: group.terms, clauses: group.clauses, plain, score: floor + (1 - floor) * learned };
    });

  // "pnpm, not npm" and "install with pnpm" are one rule, so a plain rule about one name goes before its parts.
  const aboutOneName = ranked.filter(
    ({ plain, terms }) => plain && terms.length === 1 && !terms.some((term) => CRAFT.has(term) || isCommon(term)),
  );
  const byName = new Map(aboutOneName.map((group) => [group.terms[0], group]));
  for (const { terms, score } of ranked) {
    for (const whole of terms.flatMap((term) => byName.get(term) ?? [])) whole.score = Math.max(whole.score, score);
  }
  return ranked.sort((a, b) => b.score - a.score || b.clauses.length - a.clauses.length);
}
