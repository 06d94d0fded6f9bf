import { VERBS } from "./vocabulary.ts";

/** How a clause puts its point. All but the last two ask for something. */
export type Mood = "order" | "ban" | "wish" | "reminder" | "reproach" | "fragment" | "question" | "statement";

const MAX_FRAGMENT_WORDS = 5;

export const FILLER =
  "yes|yeah|nah|all good|yep|yup|ok|okay|alright|nope|sure|great|good|perfect|nice|cool|thanks|hmm+|oh|ah|ugh|hey|well|so|and|but|also|now|then|first|next|finally|again|just|actually|maybe|btw|note|important|reminder|q|question|didn'?t i (?:say|tell you)(?: to)?|as i said|like i said|i said|i(?: have|'ve)?(?: already)? told you(?: before)?(?: to)?|for the last time|once again|from now on|going forward|in (?:the )?future|next time|i think|i guess|in this (?:repo|project)";
export const POLITE =
  "please|pls|plz|kindly|(?:can|could|would|will) (?:you|we|u)|let'?s|let us|(?:i|we)(?: would|'d)? (?:want|need|like|prefer)(?: for)? (?:you|us) to|feel free to|(?:you|we) (?:should|must|need to|have to|can|could)(?! not| never)|make sure(?: to| that| you| we)*|ensure(?: that| you| we)*|be sure to|remember(?: to| that)?|(?:don'?t|do not|never) forget(?: to)?|try to|go ahead and|how about(?: you| we)?";

const LEAD_IN = new RegExp(
  `^(?:(?:${FILLER}|no(?= (?:no|don'?t|do|use|please|we|i|you|just|never)\\b)|(${POLITE}))(?: |$))+`,
);
const ASKS_POLITELY = new RegExp(`\\b(?:${POLITE})\\b`);
const BAN =
  /^(?:(?:you |we )?(?:don'?t|do not|never|shouldn'?t|should not|should never|must not|mustn'?t|must never)(?! (?:have|know|see|think|get|understand|care)\b)|stop|quit|avoid|not to|not|no|(?:i|we) (?:don'?t|do not|never) (?:want|like|need)|i hate) \S/;
const UNWANTED = /^(?:i (?:didn'?t|did not|never) ask(?:ed)? (?:you to|for)|(?:way )?too (?:many|much)) /;
const OMISSION =
  /^(?:you(?: still)? (?:forgot|missed|left out|didn'?t|did not|haven'?t|have not)|why (?:didn'?t|don'?t|aren'?t|haven'?t|not)|can'?t (?:we|you|the)|shouldn'?t (?:we|you)\b|did you|have you|do we (?:also )?(?:need|have)|does .{1,40} need|should (?:we|you)|what about|are we (?:using|following))\b/;
const REPROACH = /^(?:why (?:did|do|are|would|have) (?:you|we)|you (?:keep|always|are still|'re still))\b/;
const OBLIGATION =
  /\b(?:should|must|(?:should|must)n'?t|you need|belongs?|(?:go|goes|lives?) (?:in|at|under|against)|needs? (?:to be|an?)|ha(?:s|ve) to be|always|never|prefer|(?:we|project|repo) uses?|please)\b|^i(?: would|'d)? (?:want|like)\b/;
const NOTHING_THERE =
  /^(?:no|not) (?:.* )?(?:found|such|was|were|is|are|sure|yet|working|quite|idea|problem|worries|longer|luck|really)\b/;
const NOUN_FOLLOWER = /^(?:is|are|was|were|has|failed|fails|looks|works|case|should|doesn't|isn't)$/;
const OUR_WAY =
  /^(?:always|(?:we|you) (?:always|only|never|use|prefer)|i(?: would|'d)? prefer|(?:this|the|our) (?:project|repo|team) uses|we(?:'re| are) on|it'?s \S+ not)\b|\bplease$/;
const QUESTION =
  /^(?:what|what's|why|how|where|when|which|who|is|are|was|were|does|did|do (?:we|you|i|they)|can|could|would|will|should|has|isn't|any)\b/;
const HAS_SUBJECT =
  /\b(?:i|i'm|it|it's|is|are|was|were|this|that|that's|there|they|we|you|has|looks|works|seems|still|[a-z]+n't)\b/;
const MANNER_FIRST = /^(?:in|using|with|for) /;
const CONDITION = /^(?:before|after|when|whenever|once|if|every time|each time)\b/;

export interface Reading {
  mood: Mood;
  /** The words after "yes, can you please" and the like. */
  body: string;
}

/** `text` is a clause's lower-case words, with one space between them. */
export function readMood(text: string, endsInQuestionMark: boolean): Reading {
  const lead = LEAD_IN.exec(text)?.[0] ?? "";
  const body = text.slice(lead.length).replace(UNWANTED, "no ");
  const opening = OMISSION.exec(body) ?? REPROACH.exec(body);
  if (opening) return { mood: OMISSION.test(body) ? "reminder" : "reproach", body: body.slice(opening[0].length) };
  return { mood: moodOf(body, lead !== "" && ASKS_POLITELY.test(lead), endsInQuestionMark), body };
}

function moodOf(body: string, polite: boolean, endsInQuestionMark: boolean): Mood {
  if (BAN.test(body) && !NOTHING_THERE.test(body)) return "ban";
  if (polite) return "order";
  const opening = body.split(" ", MAX_FRAGMENT_WORDS + 1);
  if (QUESTION.test(body) && (endsInQuestionMark || !CONDITION.test(body))) return "question";
  const verb = /^(?:only|always)$/.test(opening[0] ?? "") ? opening[1] : opening[0];
  if (VERBS.has(verb ?? "") && !NOUN_FOLLOWER.test(opening[1] ?? "")) return "order";
  if (OUR_WAY.test(body)) return "order";
  if (
    MANNER_FIRST.test(body) &&
    opening.slice(2, 5).some((word) => VERBS.has(word)) &&
    !HAS_SUBJECT.test(opening.join(" "))
  )
    return "order";
  if (CONDITION.test(body))
    return opening.slice(3).some((word) => VERBS.has(word)) && !body.startsWith("if ") ? "order" : "statement";
  if (OBLIGATION.test(body)) return "wish";
  if (!HAS_SUBJECT.test(body) && (opening.length <= MAX_FRAGMENT_WORDS || /\b(?:use|instead|not)\b/.test(body)))
    return "fragment";
  return endsInQuestionMark ? "question" : "statement";
}

export const asks = (mood: Mood): boolean => mood !== "question" && mood !== "statement";

/** Words that mark a clause as a standing rule, or as tied to one task. */
export const CUES = {
  standing:
    /\b(?:always|never|every|each|whenever|from now on|going forward|in (?:the )?future|next time|by default|prefer|remember|forget|as you go|we use|(?:project|repo) uses|only)\b/,
  contrast: /\b(?:instead|rather than)\b|\w (?:not|never) /,
  means: /\b(?:use|using|via|follow|following|according|refer to|consult)\b/,
  helper: /\b(?:skills?|mcp|plugin|tool|subagents?)\b/,
  timing: /\b(?:before|after|afterwards|first|until|once|when (?:done|finished))\b/,
  insistent: /\b(?:make sure|ensure|must|important|be sure)\b/,
  also: /\b(?:also|as well|too)\b/,
  pointing: /\b(?:this|that|these|those|it|them|here)\b/,
  definite: /\b(?:the|this)\b/,
  numbered: /\b\d/,
  looking: /\b(?:look|see|explain|show|tell|find|think|investigate|understand|help)\b/,
};
