import { checkProposer } from "../backtest/checks/propose-check.ts";
import type { History } from "../history/history.ts";
import type { AuditedRule } from "./rule-audit.ts";

/** Gives the draft of each rule that could be a check its check. That replays the history, so a list does without. */
export async function withChecks(history: History, rules: AuditedRule[]): Promise<AuditedRule[]> {
  const propose = checkProposer(history);
  const offered: AuditedRule[] = [];
  for (const rule of rules) {
    const proposed = rule.checkable ? await propose(rule.draft) : undefined;
    offered.push({
      ...rule,
      checkable: Boolean(proposed),
      draft: { ...rule.draft, ...(proposed && { check: proposed.check }) },
    });
  }
  return offered;
}
