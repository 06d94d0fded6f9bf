import type { Rule } from "../../../lessons/lesson.ts";
import { CHINESE_OR_JAPANESE } from "../language/gloss.ts";
import { isNegated } from "../language/terms.ts";
import { type Wording, withoutDangling } from "./clearest.ts";
import { quote } from "./quotable.ts";

const QUOTES = 2;

export type Worded = Pick<Rule, "summary" | "problem" | "solution">;

/**
 * The frame around the person's words is short on purpose: intake compares rules by their words, and a long one would
 * make every instruction look like every other.
 */
export function wordInstruction(best: Wording, wordings: Wording[], families: number): Worded {
  const summary = withoutDangling(best.rule);
  const texts = wordings.filter((one) => one === best || one.typical).map(({ clause }) => clause.text);
  const problem = `The user had to say ${quote(texts, QUOTES) || `“${summary}”`} in ${families} conversations.`;
  const restricts = best.clause.terms.some(isNegated) || /^(?:always|use|prefer)\b/i.test(summary);
  const frame = restricts ? "unless told otherwise" : "without being reminded";
  const solution = CHINESE_OR_JAPANESE.test(summary) ? `${summary} (${frame}).` : `${summary}, ${frame}.`;
  return { summary, problem, solution };
}
