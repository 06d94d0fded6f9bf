import { countFamilies } from "../../history/families/count-families.ts";
import { isRoutine, readClauses } from "./clauses.ts";
import { type Usage, usageOf } from "./cluster/usage.ts";
import { asks } from "./language/mood.ts";
import { practicesIn } from "./language/practices.ts";
import type { Said, SaidClause } from "./said.ts";
import { templateFinder } from "./templates.ts";

const MAX_INSTRUCTION_TERMS = 12;
const MAX_CLAUSES_BESIDE_A_FRAGMENT = 5;
// People try out a harness with "Reply with exactly OK. No other text."
const SMOKE_TEST = /\b(?:reply|respond|answer) with (?:exactly|the exact)\b/;
const MAKES_A_RULE = /\b(?:always|never|before|after|every|each|whenever|remember|forget|forgot)\b/;

/** A history's prompts, read as clauses. */
export interface Requests {
  /** Every prompt that is no template, oldest first. */
  prompts: Said[];
  /** Prompts that are sent again and again with little changed, or that only try out the agent. */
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
  const templates = new Set(
    byPrompt
      .filter((prompt) => isTemplate(prompt) || prompt.some(isSmokeTest))
      .flatMap(([first]) => first?.prompt ?? []),
  );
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

/** Whether a clause asks for something. Among many clauses, a few bare words are only a heading or an item of a list. */
export function isRequest({ mood, terms, index, fromEnd }: SaidClause): boolean {
  return asks(mood) && terms.length > 0 && (mood !== "fragment" || index + fromEnd <= MAX_CLAUSES_BESIDE_A_FRAGMENT);
}

/** "Run the tests" is a routine order, but "run the tests before you commit" and "did you run the tests?" are not. */
function mayInstruct(clause: SaidClause): boolean {
  if (!isRequest(clause) || clause.terms.length > MAX_INSTRUCTION_TERMS) return false;
  const { mood, plain, terms } = clause;
  return !isRoutine(clause) || mood === "reminder" || MAKES_A_RULE.test(plain) || practicesIn(terms).length > 0;
}

const isSmokeTest = ({ mood, plain }: SaidClause) => mood === "order" && SMOKE_TEST.test(plain);
