import type { Dropped, DropReason } from "../draft.ts";
import { isRoutine } from "./clauses.ts";
import { isAboutManner, isPutAsRule } from "./cluster/plain-rule.ts";
import { CUES } from "./language/mood.ts";
import { practicesIn } from "./language/practices.ts";
import { isRequest, type Requests } from "./requests.ts";
import type { Said, SaidClause } from "./said.ts";
import { isQuotable } from "./wording/quotable.ts";

// A prompt has one fate, and the most hopeful of its clauses gives it.
const MOST_HOPEFUL_FIRST: DropReason[] = ["refused by intake", "one family so far", "task-specific", "routine order"];

/**
 * Why each pitfall that no draft cites was dropped. A pitfall is a prompt that pushes back, reads like an instruction,
 * or holds a request that recurs (`repeated`).
 */
export function accountFor(requests: Requests, repeated: Set<SaidClause>, cited: Set<string>): Dropped[] {
  const reasons = new Map<Said, DropReason>(requests.templates.map((prompt) => [prompt, "routine order"]));
  const instructing = new Set(requests.instructing);
  for (const clause of requests.clauses) {
    if (cited.has(clause.prompt.id) || !isRequest(clause)) continue;
    const reason = reasonFor(clause, instructing.has(clause), repeated.has(clause));
    const earlier = reasons.get(clause.prompt);
    if (reason && (!earlier || MOST_HOPEFUL_FIRST.indexOf(reason) < MOST_HOPEFUL_FIRST.indexOf(earlier))) {
      reasons.set(clause.prompt, reason);
    }
  }
  for (const prompt of requests.prompts) {
    const unexplained = (reasons.get(prompt) ?? "routine order") === "routine order";
    if (prompt.verdict !== "none" && unexplained && !cited.has(prompt.id)) reasons.set(prompt, "task-specific");
  }
  return Array.from(reasons, ([{ id }, reason]) => ({ moment: id, reason }));
}

function reasonFor(clause: SaidClause, instructs: boolean, recurs: boolean): DropReason | undefined {
  const readsAsRule = instructs && (isPutAsRule(clause) || practicesIn(clause.terms).length > 0);
  if (!readsAsRule && !recurs) return undefined;
  if (!readsAsRule && isRoutine(clause)) return "routine order";
  if (!readsAsRule) return isAboutManner(clause) ? "task-specific" : undefined;
  if (recurs) return isQuotable(clause.text) ? "task-specific" : "refused by intake";
  const ofOneTask = CUES.numbered.test(clause.plain) || CUES.pointing.test(clause.plain);
  return ofOneTask && !CUES.standing.test(clause.plain) ? "task-specific" : "one family so far";
}
