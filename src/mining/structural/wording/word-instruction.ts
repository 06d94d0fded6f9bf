import type { Rule } from "../../../lessons/lesson.ts";
import type { Cluster } from "../cluster/choose.ts";
import type { Usage } from "../cluster/usage.ts";
import { CHINESE_OR_JAPANESE } from "../language/gloss.ts";
import { isNegated } from "../language/terms.ts";
import { countFamilies, promptsOf, type SaidClause } from "../said.ts";
import { withoutDangling, wordingsOf } from "./clearest.ts";
import { isQuotable, quote } from "./quotable.ts";

const QUOTES = 2;

export type Worded = Pick<Rule, "summary" | "problem" | "solution">;

/**
 * The frame around the person's words is short on purpose: intake compares rules by their words, and a long one would
 * make every instruction look like every other. Undefined if no clause can be quoted.
 */
export function wordInstruction(
  cluster: Cluster,
  usage: Usage,
): (Worded & { clearest: SaidClause; standsAlone: boolean }) | undefined {
  const wordings = wordingsOf(cluster, usage);
  const best = wordings.find(({ rule }) => isQuotable(rule));
  if (!best) return undefined;
  const summary = withoutDangling(best.rule);
  const said =
    quote(
      wordings.map(({ clause }) => clause.text),
      QUOTES,
    ) || `“${summary}”`;
  const problem = `The user had to say ${said} in ${countFamilies(promptsOf(cluster.clauses))} conversations.`;
  const restricts = best.clause.terms.some(isNegated) || /^(?:always|use|prefer)\b/i.test(summary);
  const frame = restricts ? "unless told otherwise" : "without being reminded";
  const solution = CHINESE_OR_JAPANESE.test(summary) ? `${summary} (${frame}).` : `${summary}, ${frame}.`;
  return { summary, problem, solution, clearest: best.clause, standsAlone: best.standsAlone };
}
