import { countFamilies } from "../../history/families/count-families.ts";
import type { Filter } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import type { GuardsSettings } from "../../home/settings/guards.ts";
import { GUARD_NAMES, type GuardName, SETTINGS_KEYS } from "../../policy/guards/names.ts";
import { UsageError } from "../../text/user-error.ts";
import type { GuardEvent } from "./event.ts";
import { type GuardHit, replay } from "./replay.ts";
import { type PhraseSuggestion, type SkillPrompt, suggestPhrases } from "./suggest-phrases.ts";

const PHRASE_PROMPT_CHARS = 300;

export interface GuardBacktest {
  guard: GuardName;
  /** The prompts that were replayed. */
  prompts: number;
  denied: number;
  /** The prompts after which at least one call was denied: how often the person would have been asked. */
  stops: number;
  /** The families with a denial. */
  families: number;
  ordered: number;
  rewritten: number;
  said: number;
  cannotTell: number;
  /** Oldest first. */
  hits: GuardHit[];
  /** For skill-router: phrases that are not in its table yet. */
  suggestions?: PhraseSuggestion[];
}

export function parseGuardName(text: string): GuardName {
  const name = GUARD_NAMES.find((known) => known === text);
  if (!name) throw new UsageError(`there is no guard "${text}".\nUse one of ${GUARD_NAMES.join(", ")}.`);
  return name;
}

/** The history replayed through one guard, whether it is enabled or not. `families` limits it to those. */
export async function backtestGuard(
  history: History,
  guard: GuardName,
  settings: GuardsSettings,
  filter: Filter = {},
  families?: string[],
): Promise<GuardBacktest> {
  const alone = structuredClone(settings);
  for (const name of GUARD_NAMES) alone[SETTINGS_KEYS[name]].enabled = name === guard;
  const events = await history.query<GuardEvent>("backtest/guard-events", { filter, families });
  const hits = replay(guard, alone, events);
  const given = (verdict: GuardHit["verdict"]) => hits.filter((hit) => hit.verdict === verdict);
  return {
    guard,
    prompts: events.filter(({ kind, counted }) => kind === "prompt" && counted).length,
    denied: given("deny").length,
    stops: new Set(given("deny").map(({ prompt, session }) => prompt?.id ?? session)).size,
    families: countFamilies(given("deny")),
    ordered: given("ordered").length,
    rewritten: given("rewrite").length,
    said: given("say").length,
    cannotTell: given("cannot-tell").length,
    hits,
    suggestions: guard === "skill-router" ? await newPhrases(history, settings) : undefined,
  };
}

export async function newPhrases(history: History, { skillRouter }: GuardsSettings): Promise<PhraseSuggestion[]> {
  const prompts = await history.query<SkillPrompt>("backtest/skill-prompts", { chars: PHRASE_PROMPT_CHARS });
  const routes = new Map(Object.entries(skillRouter.routes));
  return suggestPhrases(prompts).filter(({ skill, phrase }) => !routes.get(skill)?.includes(phrase));
}
