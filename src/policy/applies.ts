import type { Rule } from "../lessons/lesson.ts";
import { inScope } from "../lessons/scope.ts";
import type { Place } from "./call.ts";

/** Whether a rule is meant for this place. Undefined if that depends on stacks that nobody can tell. */
export function appliesIn(rule: Pick<Rule, "scopes" | "stacks" | "agents">, place: Place): boolean | undefined {
  if (rule.scopes.length > 0 && !inScope(rule.scopes, place.projects)) return false;
  if (rule.agents.length > 0 && !rule.agents.includes(place.agent)) return false;
  if (rule.stacks.length === 0) return true;
  return place.stacks?.some((stack) => rule.stacks.includes(stack));
}
