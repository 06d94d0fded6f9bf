import { isRoutine, readClauses } from "./clauses.ts";
import { type Usage, usageOf } from "./cluster/usage.ts";
import { asks, CUES } from "./language/mood.ts";
import { practicesIn } from "./language/practices.ts";
import { countFamilies, type Said, type SaidClause } from "./said.ts";
import { templateFinder } from "./templates.ts";

const LONG_PROMPT_CHARS = 1500;
const CLAUSES_AT_AN_END = 4;
const MAX_CLAUSES_BESIDE_A_FRAGMENT = 5;
// People try out a harness with "Reply with exactly OK. No other text."
const SMOKE_TEST = /\b(?:reply|respond|answer) with (?:exactly|the exact|only|\S+ only)\b/i;
const SMOKE_TEST_CHARS = 300;
const MAKES_A_RULE = /\b(?:always|never|before|after|every|each|whenever|remember|forget|forgot)\b/;

/** A history's prompts, read as clauses. */
export interface Requests {
  /** Every prompt that is no template, oldest first. */
  prompts: Said[];
  templates: Said[];
  /** The clauses of `prompts`, in order. */
  clauses: SaidClause[];
  /** Those of them that could be standing instructions. */
  instructing: SaidClause[];
  usage: Usage;
  families: number;
}

export function readRequests(said: Said[]): Requests {
  const byPrompt = readClauses(said);
  const isTemplate = templateFinder(byPrompt);
  const templates = new Set(byPrompt.filter(isTemplate).flatMap(([first]) => first?.prompt ?? []));
  const clauses = byPrompt.flat().filter(({ prompt }) => !templates.has(prompt));
  return {
    prompts: said.filter((prompt) => !templates.has(prompt)),
    templates: [...templates],
    clauses,
    instructing: clauses.filter(mayInstruct),
    usage: usageOf(clauses),
    families: countFamilies(said),
  };
}

/** Whether a clause asks for something, and is not a heading or a line from the middle of a pasted plan or review. */
export function isRequest({ mood, terms, index, fromEnd, plain, prompt }: SaidClause): boolean {
  if (!asks(mood) || terms.length === 0) return false;
  if (mood === "fragment" && index + fromEnd > MAX_CLAUSES_BESIDE_A_FRAGMENT) return false;
  const buried = prompt.text.length > LONG_PROMPT_CHARS && index >= CLAUSES_AT_AN_END && fromEnd > CLAUSES_AT_AN_END;
  return !buried || CUES.standing.test(plain);
}

/** "Run the tests" is a routine order, but "run the tests before you commit" and "did you run the tests?" are not. */
function mayInstruct(clause: SaidClause): boolean {
  if (!isRequest(clause)) return false;
  const { mood, plain, terms } = clause;
  if (SMOKE_TEST.test(clause.prompt.text.slice(0, SMOKE_TEST_CHARS))) return false;
  return !isRoutine(clause) || mood === "reminder" || MAKES_A_RULE.test(plain) || practicesIn(terms).length > 0;
}
