import { countFamilies } from "../../../history/families/count-families.ts";
import { isCommon } from "../../../policy/common-words.ts";
import { append } from "../../../text/group-by.ts";
import { plural } from "../../../text/plural.ts";
import type { Dropped } from "../../draft.ts";
import type { Found } from "../found.ts";
import type { Occurrence } from "../said.ts";
import { isQuotable } from "../wording/quotable.ts";
import { type Diagnosis, diagnosisIn } from "./diagnosis.ts";

const MIN_OVERLAP = 0.5;
const COMMON_TERM_WEIGHT = 0.5;
const MIN_SHARED_WEIGHT = 1.5;
const GROUPS_COMPARED_PER_TERM = 20;
const MAX_STATEMENT_CHARS = 200;
// No labels cover insights, so these scores are a judgement, set below those of a plain instruction.
const FIRST_SCORE = 0.3;
const SCORE_PER_FAMILY = 0.1;
const MAX_SCORE = 0.7;

/** The root causes and admitted faults that recur in the agent's own messages. */
export function findInsights(messages: Occurrence[]): { found: Found[]; dropped: Dropped[] } {
  const found: Found[] = [];
  const dropped: Dropped[] = [];
  for (const group of groupAlike(messages.flatMap((message) => diagnosisIn(message) ?? []))) {
    const occurrences = group.map(({ message }) => message);
    const recurs = countFamilies(occurrences) > 1;
    const insight = recurs && insightOf(group, occurrences);
    if (insight) found.push(insight);
    else
      for (const { id } of occurrences)
        dropped.push({ moment: id, reason: recurs ? "refused by intake" : "one family so far" });
  }
  return { found, dropped };
}

const weightOf = (terms: string[]) => terms.reduce((sum, term) => sum + (isCommon(term) ? COMMON_TERM_WEIGHT : 1), 0);

function alike(one: string[], other: string[]): boolean {
  const shared = weightOf(one.filter((term) => other.includes(term)));
  return shared >= MIN_SHARED_WEIGHT && 2 * shared >= MIN_OVERLAP * (weightOf(one) + weightOf(other));
}

/** Each joins the first group whose founder it resembles, so a group keeps its founder as evidence arrives. */
function groupAlike(diagnoses: Diagnosis[]): Diagnosis[][] {
  const groups: Diagnosis[][] = [];
  const byTerm = new Map<string, Diagnosis[][]>();
  for (const diagnosis of diagnoses) {
    const near = new Set(diagnosis.terms.flatMap((term) => byTerm.get(term)?.slice(-GROUPS_COMPARED_PER_TERM) ?? []));
    const known = [...near].find(([founder]) => alike(diagnosis.terms, founder?.terms ?? []));
    if (known) known.push(diagnosis);
    else {
      const group = [diagnosis];
      groups.push(group);
      for (const term of diagnosis.terms) append(byTerm, term, group);
    }
  }
  return groups;
}

function insightOf(group: Diagnosis[], occurrences: Occurrence[]): Found | undefined {
  const usable = (text = "") => text.length <= MAX_STATEMENT_CHARS && isQuotable(text);
  const clearest = group
    .toSorted((a, b) => Number(usable(b.remedy)) - Number(usable(a.remedy)))
    .find(({ statement }) => usable(statement));
  if (!clearest) return undefined;
  const { kind, statement, terms } = clearest;
  const remedy = usable(clearest.remedy) ? clearest.remedy : undefined;
  const families = countFamilies(occurrences);
  const problem = `${kind === "cause" ? "The root cause" : "The agent admitted"} in ${families} conversations: “${statement}”.`;
  const caution =
    kind === "cause" ? `Rule out a known cause first: ${statement}` : `Avoid a known slip: “${statement}”`;
  return {
    kind: "insight",
    worded: {
      summary: kind === "fault" && remedy ? remedy : kind === "cause" ? `Known cause: ${statement}` : caution,
      problem,
      solution: remedy ? `${remedy}, without being reminded.` : `${caution}.`,
    },
    signature: group[0]?.terms.toSorted().join(" ") ?? "",
    score: Math.min(MAX_SCORE, FIRST_SCORE + SCORE_PER_FAMILY * (families - 2)),
    why: [`the agent ${kind === "cause" ? "named the cause" : "admitted the fault"} in ${plural(families, "family")}`],
    terms: new Set(terms),
    occurrences,
  };
}
