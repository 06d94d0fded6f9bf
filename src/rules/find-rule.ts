import { uniq } from "es-toolkit";
import type { History } from "../history/history.ts";
import type { Host, Store } from "../home/home.ts";
import { UserError } from "../text/user-error.ts";
import { auditRules, type RuleAuditOptions } from "./audit-rules.ts";
import { withChecks } from "./offer-checks.ts";
import type { AuditedRule } from "./rule-audit.ts";

/** The rules whose ids start with these, and all the others, which their notes may name. */
export async function findRules(
  history: History,
  store: Store,
  host: Host,
  ids: string[],
  options: RuleAuditOptions = {},
) {
  const { rules } = await auditRules(history, store, host, { here: true, everyKind: true, ...options });
  return { rules, found: await withChecks(history, uniq(ids.map((id) => ruleWithId(rules, id)))) };
}

function ruleWithId(rules: AuditedRule[], id: string): AuditedRule {
  const [rule, other] = rules.filter((one) => one.id.startsWith(id.toLowerCase()));
  if (other) throw new UserError(`several rules have an id that starts with ${id}.\nGive more of it.`);
  if (rule) return rule;
  throw new UserError(`no rule has the id ${id}. A rule's id changes with its wording.\nList them with: toldyou rules`);
}
