import { type Clause, isRoutine, readClauses } from "../mining/instructions/clauses.ts";
import { CUES } from "../mining/instructions/language/mood.ts";

const MIN_TERMS = 2;
const LINK = /\[([^[\]]*)\]\([^()]*\)/g;
// An imperative whose verb the miner's vocabulary lacks: "indent the fixtures with tabs".
const VERB_AND_OBJECT =
  /^(?!(?:in|on|at|for|from|with|if|when|all|by|to|is|are|of) )[a-z]+ (?:the|all|every|each|any) /;
const RULE_CUES = [CUES.standing, CUES.insistent, CUES.contrast, CUES.timing];

/** The clauses of a text that tell the agent what to do. Most of an instruction file only describes the project. */
export function directivesIn(text: string): string[] {
  return readClauses([{ text: text.replace(LINK, "$1.") }])
    .flat()
    .filter(isDirective)
    .map((clause) => clause.text);
}

function isDirective(clause: Clause): boolean {
  const { mood, terms, plain, sentence, text } = clause;
  const orders = mood === "order" || mood === "ban" || VERB_AND_OBJECT.test(plain);
  if (!orders || terms.length < MIN_TERMS) return false;
  if (mood === "ban" || RULE_CUES.some((cue) => cue.test(plain))) return true;
  // Without a cue, "build output" in a list is a noun, and "commit the change" is a step of some task.
  return sentence.startsWith(text) && !isRoutine(clause);
}
