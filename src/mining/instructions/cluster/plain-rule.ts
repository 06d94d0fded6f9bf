import { isCommon } from "../../../policy/common-words.ts";
import { CUES } from "../language/mood.ts";
import { practicesIn } from "../language/practices.ts";
import { isLight, unsigned } from "../language/terms.ts";
import type { SaidClause } from "../said.ts";
import type { Group } from "./groups.ts";
import { isCraft, shareOf } from "./traits.ts";

const MAX_SAMPLE = 6;
const MAX_CLAUSES_BESIDE = 5;
const MIN_SHARE_SAID_TWICE = 0.5;
const MIN_SHARE_AS_RULE = 0.5;
const MIN_SHARE_PLAIN = { shortRules: 0.5, others: 0.66 };
const MAX_SHORT_RULE_TERMS = 5;

const ALWAYS_OR_NEVER = /\b(?:always|never)\b|\w not |^use .* don't use /;
const RULE_WORDS =
  /\b(?:whenever|every time|from now on|going forward|prefer|remember|forget|forgot|i said|told you|we use|instead|before(?! that| we start))\b/;
const NAMES_A_MANNER =
  /^(?:please )*(?:use|keep|stick|follow|(?:reply|respond|answer|speak) in)\b|\b(?:uses?|using|via|according|refer to|consult) |\brun (?:\S+ ){0,2}(?:with|in|inside|through) |\byou (?:need|have to)\b/;

/** Whether a clause is put as a rule: a ban, a choice of one thing over another, or with "always" or "I told you". */
export function isPutAsRule({ mood, plain }: Pick<SaidClause, "mood" | "plain">): boolean {
  if (mood === "ban" || mood === "reproach" || ALWAYS_OR_NEVER.test(plain)) return true;
  return mood !== "wish" && RULE_WORDS.test(plain);
}

const namesManner = ({ plain }: SaidClause) => NAMES_A_MANNER.test(plain) && !/\bhere\b|\bthis time\b/.test(plain);

/** "You didn't run the formatter" and "namespaces should be file-scoped" are rules too, if they come twice. */
function soundsLikeRule(clause: SaidClause): boolean {
  const { mood, plain } = clause;
  if (isPutAsRule(clause) || namesManner(clause)) return true;
  if (mood === "reminder") return /^(?:you|did you|have you|why) /.test(plain);
  return mood === "wish" && !CUES.pointing.test(plain) && !/^(?:the|i) /.test(plain);
}

/** Whether a clause shows any sign of being about how to work. "Export the ledger" is a task, however often it is typed. */
export function isAboutManner(clause: SaidClause, subject = clause.terms): boolean {
  const { index, mood, plain, terms, prompt } = clause;
  if (index > 0 || prompt.verdict === "correction" || mood === "reminder") return true;
  if (isPutAsRule(clause) || namesManner(clause) || CUES.timing.test(plain)) return true;
  return subject.some(isCraft) || practicesIn(terms).length > 0;
}

/**
 * The same rule in so many words, twice. Two or three clauses give a ranker little to go on, and such a group needs
 * none: "don't add comments" is seldom meant for one task only.
 */
export function isPlainRule({ terms: key, clauses }: Group): boolean {
  const sample = clauses.slice(0, MAX_SAMPLE);
  const picksOneTool =
    key.length === 1 && !isCommon(key.join()) && sample.every(({ plain }) => plain.includes(`use ${key.join()}`));
  if (picksOneTool && sample.filter(isPutAsRule).length > 1) return true;
  // A practice has no key, and its clauses need no word in common.
  if (key.length === 0 && shareOf(sample, soundsLikeRule) >= MIN_SHARE_AS_RULE) return true;
  const isPlain = (clause: SaidClause) => {
    if (clause.index + clause.fromEnd > MAX_CLAUSES_BESIDE || CUES.numbered.test(clause.plain)) return false;
    const others = sample.filter((other) => other !== clause);
    const saidTwice = (term: string) => shareOf(others, ({ terms }) => terms.includes(term)) >= MIN_SHARE_SAID_TWICE;
    return (
      shareOf(
        clause.terms.filter((term) => !isLight(term)),
        saidTwice,
      ) >= MIN_SHARE_SAID_TWICE
    );
  };
  // "No var" and "don't use var, use explicit types": one may say more, if each is a short rule on an unusual subject.
  const allShortRules =
    key.some((term) => !isCommon(unsigned(term))) &&
    sample.every((clause) => soundsLikeRule(clause) && clause.terms.length <= MAX_SHORT_RULE_TERMS);
  const enough = allShortRules ? MIN_SHARE_PLAIN.shortRules : MIN_SHARE_PLAIN.others;
  return shareOf(sample, soundsLikeRule) >= MIN_SHARE_AS_RULE && shareOf(sample, isPlain) >= enough;
}
