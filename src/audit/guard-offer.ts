import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { GuardsSettings } from "../home/settings/guards.ts";
import { type GuardName, SETTINGS_KEYS } from "../policy/guards/names.ts";
import { actionsNamed } from "../policy/guards/prompt/actions.ts";
import { plainWords } from "../policy/guards/prompt/clauses.ts";
import { asksToHold } from "../policy/guards/prompt/hold.ts";
import { signedStems } from "../text/negation.ts";
import { clauses } from "../text/sentences.ts";
import type { NextAction, Theme } from "./audit.ts";

const THEMES_TRIED = 10;
/** Replaying a whole history takes longer than the rest of the audit. `guards enable` does that. */
const MAX_PROMPTS_REPLAYED = 10;

/** The guard for the largest theme that calls for one, if it is off and would have stopped something there. */
export async function guardOffer(
  history: History,
  themes: Theme[],
  settings: GuardsSettings,
  filter: Filter,
): Promise<NextAction | undefined> {
  const tried = new Set<GuardName>();
  for (const theme of themes.slice(0, THEMES_TRIED)) {
    const guard = guardFor(theme);
    if (!guard || tried.has(guard) || settings[SETTINGS_KEYS[guard]].enabled) continue;
    tried.add(guard);
    const rows = await history.sql<{ family: string }>(
      `SELECT DISTINCT family FROM audited WHERE id IN (SELECT unnest(from_json($ids, '["VARCHAR"]')))`,
      { ids: theme.evidence.slice(-MAX_PROMPTS_REPLAYED).map(({ id }) => id) },
    );
    const families = rows.map(({ family }) => family);
    const { backtestGuard } = await import("../backtest/guards/backtest-guard.ts");
    const { hits } = await backtestGuard(history, guard, settings, filter, families);
    const ids = hits.flatMap(({ verdict, id }) => (verdict === "deny" ? id : []));
    if (ids.length === 0) continue;
    const moments = { count: ids.length, open: { list: "denied", guard, ids } } as const;
    return { kind: "guard", guard, theme: theme.id, families: families.length, moments };
  }
  return undefined;
}

/** The guard that stops what the title forbids, or at least two of the quotes do. */
export function guardFor({ title, quotes }: Pick<Theme, "title" | "quotes">): GuardName | undefined {
  const named = quotes.map(guardAgainst);
  return guardAgainst(title) ?? named.find((guard, at) => guard && named.indexOf(guard) < at);
}

// A deep scan, like toldyou, titles a theme by the fault: "Pushing without asking", "Editing before discussing".
const UNASKED = /\b(?:without|before) (?:asking|being (?:asked|told)|permission|approval)|\bunasked\b/;
const BEFORE_TALKING =
  /\b(?:edit|chang|cod|implement|start)\w* .{0,12}\b(?:before|without) (?:discuss|agree|plann|approval)/;

/** "No draft PRs" says how to send, and not whether. */
const ABOUT_HOW = /\b(?:draft|squash|empty|duplicate)\b/;

function guardAgainst(text: string): GuardName | undefined {
  const plain = plainWords(text);
  if (asksToHold(plain, []) || BEFORE_TALKING.test(plain)) return "go-gate";
  const forbids = (clause: string) => UNASKED.test(clause) || signedStems(clause).some(({ sign }) => sign < 0);
  // A title names an action by its -ing form, and the guards know only orders.
  const asOrder = (clause: string) =>
    clause.replace(/\b(push|publish)ing\b/, "$1").replace(/\b(delet|merg)ing\b/, "$1e");
  const [action] = clauses(plain)
    .filter((clause) => forbids(clause) && !ABOUT_HOW.test(clause))
    .flatMap((clause) => actionsNamed(asOrder(clause), "anywhere"));
  return action && (action === "delete" || action === "discard" ? "delete-guard" : "send-gate");
}
