import { stem } from "../../../text/tokens.ts";
import type { Cluster } from "../cluster/choose.ts";
import { isPutAsRule } from "../cluster/plain-rule.ts";
import { isCraft, isName, shareOf } from "../cluster/traits.ts";
import { closeness, type Usage } from "../cluster/usage.ts";
import { CUES } from "../language/mood.ts";
import { practicesIn } from "../language/practices.ts";
import { isLight, isNegated, opposite, parseClause, unsigned } from "../language/terms.ts";
import { canonical, termSet, VERBS } from "../language/vocabulary.ts";
import type { SaidClause } from "../said.ts";
import { asRule, isForeign } from "./as-rule.ts";

const MAX_COMPARED = 12;
const MAX_CUTS = 3;
const MAX_SUMMARY_CHARS = 120;
const MIN_TYPICAL_CLOSENESS = 0.6;
const TELLING_WORDS = 7;
const COMFORTABLE_WORDS = 12;
// With fewer clauses, a detail that only one of them has may well be part of the rule.
const MIN_CLAUSES_TO_TRIM = 4;

const VERB_TERMS = termSet([...VERBS].join(" "));

const DANGLING =
  /\b(?:it|them|this|these|those|here|there|above|same|that(?= *$| (?:in|on|to|as|with|for|and|one)\b))\b|\b(?:^\w+|to \w+|for|of|in|on|with) that\b|\b(?:for|with|of|to)$|[这這那][个個些样樣]|[こそあ]れ/i;
const ONE_TASK = /\d|\w_\w|\.\w{2,4}\b(?<!(?:readme|changelog)\.md)/i;
const DEEP_PATH = /\w\/[\w.-]+\/[\w.-]+[/.]/;
const DETAIL =
  / (?:for|in|on|with|to|from|about|of|as|at|into|so|and|which|since|because|if|where|like|regarding) |, | \(/gi;
const OPENS_AS_ORDER = /^(?:always|only|please|before|after|when|whenever|do) /;
const STATES_ITS_REACH = /^(?:always|never) |\b(?:whenever|every|each|as you go)\b/;
const CONDITION = /\b(?:before|after|unless|until|instead|not|without|when|whenever|first|as you go)\b/i;

export interface Wording {
  rule: string;
  clause: SaidClause;
  /** Whether it is an order that points at nothing outside itself. */
  standsAlone: boolean;
  /** Whether it says what the clauses have in common, and little else. */
  typical: boolean;
  terms: string[];
}

/** A cluster's clauses as rules, the clearest first. */
export function wordingsOf(cluster: Cluster, usage: Usage): Wording[] {
  const { clauses, core, key } = cluster;
  const typical = [...new Map(clauses.map((clause) => [clause.plain, clause])).values()]
    .map((clause) => ({ clause, closeness: closeness(clause.terms, core, usage) + Number(isPutAsRule(clause)) / 4 }))
    .sort((a, b) => b.closeness - a.closeness)
    .slice(0, MAX_COMPARED)
    .map(({ clause }) => clause);
  const wordings = typical.flatMap((clause) =>
    shortenings(respelled(asRule(clause.text), clause, typical), clauses.length).map((rule) => {
      const { mood, plain, stems } = parseClause(rule);
      const terms = clause.terms.filter((term) => stems.some((one) => signedTerm(one) === term));
      const { length } = plain.split(" ");
      const isOrder =
        mood === "ban" || (mood === "order" && (OPENS_AS_ORDER.test(plain) || VERBS.has(plain.split(" ", 1)[0] ?? "")));
      const close = closeness(terms, core, usage);
      const dangles = DANGLING.test(rule);
      const merits: [worth: number, holds: number | boolean][] = [
        [1, close],
        [0.5, shareOf(key, (term) => terms.includes(term))],
        [0.05, Math.min(length, TELLING_WORDS)],
        [0.4, shareEchoed(plain, clause, typical)],
        [0.8, isOrder],
        [0.3, mood === "wish"],
        [0.2, isPutAsRule({ mood, plain }) || CUES.standing.test(plain)],
        [0.4, STATES_ITS_REACH.test(plain)],
        [-0.3, plain.startsWith("do not forget")],
        [-0.8, dangles],
        // Only an English question is turned into an order.
        [-0.8, /[?？吗嗎か]\W*$/.test(clause.text.slice(-5)) && isForeign(rule)],
        [-0.3, ONE_TASK.test(rule)],
        [-0.7, DEEP_PATH.test(rule)],
        [-0.2, /\b(?:i|we|us|our)\b/.test(plain)],
        [-0.1, clause.typos.length > 0],
        [-0.3, stems.length < 2 || /^\w+ an? \w+$/.test(rule)],
        [-0.03, Math.max(0, length - COMFORTABLE_WORDS)],
      ];
      const merit = merits.reduce((sum, [worth, holds]) => sum + worth * Number(holds), 0);
      return {
        rule,
        clause,
        merit,
        terms,
        typical: isTypical(terms, close, isPutAsRule({ mood, plain }), cluster),
        standsAlone:
          (isOrder || mood === "wish") &&
          (rule.includes(" ") || isForeign(rule)) &&
          !(dangles && DANGLING.test(withoutDangling(rule))) &&
          !DEEP_PATH.test(rule),
      };
    }),
  );
  return wordings.filter(({ rule }) => rule.length <= MAX_SUMMARY_CHARS).sort((a, b) => b.merit - a.merit);
}

/** "No clerk skills" and "skip skills" share one everyday word, which is a rule only if it is all that is said. */
function isTypical(terms: string[], close: number, asRule: boolean, { core, clauses }: Cluster): boolean {
  const namedByOthers = (name: string) => clauses.filter((one) => practicesIn(one.terms).includes(name)).length > 1;
  if (practicesIn(terms).some(namedByOthers)) return true;
  if (close < MIN_TYPICAL_CLOSENESS) return false;
  const telling = terms.filter((term) => !isLight(term));
  const shared = telling.filter((term) => core.has(term));
  if (asRule && shared.length === telling.length) return true;
  // "Come back" and "perform the rest" are about nothing.
  const subjects = shared.filter((term) => !VERB_TERMS.has(unsigned(term)));
  return subjects.some(isName) || shared.length > (shared.some(isCraft) || subjects.length > 1 ? 1 : 2);
}

const signedTerm = (signed: string) => (isNegated(signed) ? opposite(canonical(unsigned(signed))) : canonical(signed));

/** The share of a wording's word pairs that the person has used in another clause: their settled phrase. */
function shareEchoed(plain: string, own: SaidClause, clauses: SaidClause[]): number {
  const pairs = plain.split(" ").flatMap((word, at, all) => (at > 0 ? `${all[at - 1]} ${word}` : []));
  return shareOf(pairs, (pair) => clauses.some((other) => other !== own && other.plain.includes(pair)));
}

function respelled(rule: string, { typos }: SaidClause, clauses: SaidClause[]): string {
  if (typos.length === 0 || isForeign(rule)) return rule;
  const meant = new Map(typos);
  const spellings = [...clauses.flatMap(({ plain }) => plain.split(" ")), ...VERBS];
  const mended = rule.replace(/[a-z]+/gi, (typed) => {
    const wanted = meant.get(stem(typed.toLowerCase()));
    return (
      (wanted && spellings.find((word) => stem(word) === wanted && Math.abs(word.length - typed.length) <= 1)) || typed
    );
  });
  return asRule(mended);
}

/** The rule, and each start of it that leaves out a detail: "Create a branch" of "Create a branch for issue 12". */
function shortenings(rule: string, clauses: number): string[] {
  const cuts = Array.from(rule.matchAll(DETAIL), ({ index }) => [rule.slice(0, index), rule.slice(index)] as const);
  const allowed = cuts.filter(([head, tail]) => {
    if (
      !head.includes(" ") ||
      /\b(?:and|or|to \w+)$/.test(head) ||
      CONDITION.test(tail) ||
      /^[^(]*\([^)]*$|^[^"`]*["`][^"`]*$/.test(head)
    )
      return false;
    return clauses >= MIN_CLAUSES_TO_TRIM || DANGLING.test(tail) || ONE_TASK.test(tail);
  });
  return [rule, ...allowed.slice(0, MAX_CUTS).map(([head]) => head)];
}

/** For when every wording points at something outside itself: "do it in a worktree" becomes "do the work in a worktree". */
export function withoutDangling(rule: string): string {
  return rule.replace(
    /^((?:do not |never |always )?\w+) (?:it|this|that|them|these|those)\b(?! (?:you|we|the|all|there)\b)/i,
    "$1 the work",
  );
}
