import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host, Store } from "../home/home.ts";
import { auditRules } from "../rules/audit-rules.ts";
import { STATUSES } from "../rules/rule-audit.ts";
import type { RuleSummary } from "./audit.ts";

/** The written rules, the most broken first. */
export async function readRuleFigures(
  history: History,
  store: Store,
  host: Host,
  filter: Filter,
): Promise<RuleSummary[]> {
  const { rules } = await auditRules(history, store, host, { filter });
  return rules
    .map(({ id, text, status, chances, tokens, evidence, contradicts }): RuleSummary => {
      const open = { list: "recurrences", rule: id, ids: evidence.map((moment) => moment.id) } as const;
      return {
        id,
        text,
        status,
        chances,
        tokens,
        contradicted: contradicts.length > 0,
        broken: { count: evidence.length, open: { ...open, written: true } },
      };
    })
    .sort(
      (one, other) =>
        STATUSES.indexOf(one.status) - STATUSES.indexOf(other.status) || other.broken.count - one.broken.count,
    );
}
