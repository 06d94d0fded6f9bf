import type { Filter } from "../history/filter.ts";
import type { Verdict } from "../history/moments.ts";

/** As a `theme`, it selects the prompts that are in none. */
export const NO_THEME = "none";

/** The flags of `toldyou prompts`. A prompt must meet them all. */
export interface PromptSelector extends Filter {
  list: "prompts";
  pushback?: boolean;
  repeat?: boolean;
  verdict?: Verdict;
  /** Says any of these in the person's own words. */
  phrases?: string[];
  /** The id of something that the person keeps typing, or `any`. */
  request?: string;
  /** A theme's id, or `none`. */
  theme?: string;
  /** Goes by the offline verdicts, also where a deep scan has given others. */
  offline?: boolean;
  /** Leaves out the prompts of which only an agent's list of past prompts is left. */
  withReplies?: boolean;
  /** This skill had not loaded by the end of the prompt's turn. */
  withoutSkill?: string;
}

export const MOMENT_LISTS = [
  "sessions",
  "automated",
  "interrupts",
  "rejected",
  "blocked",
  "skills",
  "asked-skills",
  "lookups",
  "commands",
  "evidence",
] as const;

/** `toldyou audit --list LIST:NAME`: the moments behind a figure that does not count prompts. */
export interface MomentSelector extends Filter {
  list: (typeof MOMENT_LISTS)[number];
  /** Narrows the list to one reason, next step, skill, model, command pattern or candidate. */
  name?: string;
}

/** The recurrences of a rule since it came into force, as `toldyou effect RULE` lists them. */
export interface RecurrenceSelector {
  list: "recurrences";
  rule: string;
  ids: string[];
  /** The times that a written rule was broken, as `toldyou show RULE` lists them. */
  written?: true;
}

/** The calls that a guard would have stopped in some conversations. `toldyou backtest --guard` lists those of all. */
export interface DeniedSelector {
  list: "denied";
  guard: string;
  ids: string[];
}

/** Plain data that picks exactly the moments that a figure counts. */
export type Selector = PromptSelector | MomentSelector | RecurrenceSelector | DeniedSelector;

export interface Figure {
  count: number;
  open: Selector;
}

/** The prompts that a filter selects, narrowed further. */
export function promptsIn(filter: Filter, narrowed: Omit<PromptSelector, "list"> = {}): PromptSelector {
  return { list: "prompts", ...filter, ...narrowed };
}

/** A filter cut down to a part of its own period. */
export function during(filter: Filter, { since, until }: Pick<Filter, "since" | "until">): Filter {
  return {
    ...filter,
    since: since && !(filter.since && filter.since > since) ? since : filter.since,
    until: until && !(filter.until && filter.until < until) ? until : filter.until,
  };
}
