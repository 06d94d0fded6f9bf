import { isCommon } from "../../../policy/common-words.ts";
import { isLight } from "../language/terms.ts";
import { CRAFT } from "../language/vocabulary.ts";
import type { Requests } from "../requests.ts";
import { type SaidClause, spansFamilies } from "../said.ts";
import { FEATURE_NAMES, featureReader } from "./features.ts";
import { findGroups, type Group } from "./groups.ts";
import { isAboutManner, isPlainRule, isPutAsRule } from "./plain-rule.ts";

const PLAIN_RULE_SCORE = 0.65;
// The more families, the likelier it is that two of them say a like thing by chance.
const FAMILIES_TO_HALVE = 15;
// The ranker is fitted to all groups, so it is too sure of the few that come out on top.
const CALIBRATION = { slope: 0.8, shift: -0.8 };

/** A logistic regression: the log-odds of each feature, and `bias`. */
export type Weights = Record<string, number>;

export interface Ranked extends Group {
  /** About the probability that the group is a standing instruction. */
  score: number;
  plain: boolean;
}

/** Best first. */
export function rankGroups(requests: Requests, weights: Weights): Ranked[] {
  const featuresOf = featureReader(requests);
  const ordered = FEATURE_NAMES.map((name) => weights[name] ?? 0);
  const plainScore = PLAIN_RULE_SCORE / (1 + requests.families / FAMILIES_TO_HALVE);
  const ranked = findGroups(requests.instructing, requests.usage)
    .filter(couldBeRule)
    .map((group) => {
      const logOdds = featuresOf(group).reduce((sum, value, at) => sum + value * (ordered[at] ?? 0), weights.bias ?? 0);
      const learned = 1 / (1 + Math.exp(-(CALIBRATION.slope * logOdds + CALIBRATION.shift)));
      const plain = isPlainRule(group);
      const floor = plain ? plainScore : 0;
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

function couldBeRule({ terms, clauses }: Group): boolean {
  // "Don't add comments" and "don't add emojis" have nothing in common, but "don't add files" is a rule of its own.
  const saysNothingElse = (clause: SaidClause) => clause.mood === "ban" && clause.terms.every(isLight);
  if (terms.length > 0 && terms.every(isLight) && !(terms.length > 1 && clauses.some(saysNothingElse))) return false;
  if (!clauses.some(isPutAsRule) && !spansFamilies(clauses.filter((clause) => isAboutManner(clause, terms))))
    return false;
  // A task that went wrong is often sent again, word for word, in a new session.
  const first = clauses[0]?.prompt;
  const isRetry = ({ prompt }: SaidClause) =>
    prompt.text === first?.text && !prompt.afterWork && prompt.day - first.day < 1;
  return !clauses.every(isRetry) || clauses.some(isPutAsRule);
}
