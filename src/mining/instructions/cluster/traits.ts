import { isCommon } from "../../../policy/common-words.ts";
import { isRoutine, LONG_PROMPT_CHARS } from "../clauses.ts";
import { CUES } from "../language/mood.ts";
import { practicesIn } from "../language/practices.ts";
import { unsigned } from "../language/terms.ts";
import { CRAFT, ROUTINE } from "../language/vocabulary.ts";
import type { SaidClause } from "../said.ts";

const SHORT_CLAUSE_TERMS = 4;
const LEAD_IN_CHARS = 15;
const CLOSING_CHARS = 200;

export const shareOf = <Item>(items: Item[], holds: (item: Item) => boolean): number =>
  items.length && items.reduce((count, item) => count + Number(holds(item)), 0) / items.length;

export const isCraft = (term: string): boolean => CRAFT.has(unsigned(term));

/** A term that is neither everyday nor of the trade: a tool, a file, a thing of this project. */
export const isName = (term: string): boolean => !isCraft(term) && !isCommon(unsigned(term));

/** What can be said of one clause, each from 0 to 1. None of it names a subject, so it holds in any project. */
export const TRAITS: Record<string, (clause: SaidClause) => number | boolean> = {
  order: ({ mood }) => mood === "order",
  ban: ({ mood }) => mood === "ban" || mood === "reproach",
  reminder: ({ mood }) => mood === "reminder",
  wish: ({ mood }) => mood === "wish",
  fragment: ({ mood }) => mood === "fragment",
  ...Object.fromEntries(Object.entries(CUES).map(([name, cue]) => [name, ({ plain }: SaidClause) => cue.test(plain)])),
  questionMark: ({ sentence }) => sentence.endsWith("?"),
  correction: ({ prompt }) => prompt.verdict === "correction",
  opensSession: ({ prompt, index }) => !prompt.afterWork && index === 0,
  afterWork: ({ prompt }) => prompt.afterWork,
  // A task takes its words from what the agent has just said. A reminder brings up what the agent left out.
  echoesAgent: ({ prompt, terms }) =>
    shareOf(terms, (term) => prompt.lastReply.includes(unsigned(term).replace(/i$/, ""))),
  answersAgent: ({ prompt }) => prompt.lastReply.slice(-CLOSING_CHARS).includes("?"),
  addedToAnother: ({ index }) => index > 0,
  wholePrompt: ({ prompt, text }) => prompt.text.length < text.length + LEAD_IN_CHARS,
  inLongPrompt: ({ prompt }) => prompt.text.length > LONG_PROMPT_CHARS,
  short: ({ terms }) => terms.length <= SHORT_CLAUSE_TERMS,
  identifiers: ({ text }) => /[`/_]|[a-z][A-Z]/.test(text),
  routine: isRoutine,
  namesPractice: ({ terms }) => practicesIn(terms).length > 0,
  routineTerms: ({ terms }) => shareOf(terms, (term) => ROUTINE.has(term)),
  craftTerms: ({ terms }) => shareOf(terms, isCraft),
  unusualTerms: ({ terms }) => shareOf(terms, isName),
};
