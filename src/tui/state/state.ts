import type { Wording } from "../../deep/rewrite.ts";
import type { Filter } from "../../history/filter.ts";
import type { Decisions } from "../../lessons/journal.ts";
import type { Basis, Rule } from "../../lessons/lesson.ts";
import type { WrittenCommand } from "../../queue/save-command.ts";
import type { AuditedRule } from "../../rules/rule-audit.ts";
import type { Cache } from "../data/cache.ts";
import type { MomentSource } from "../data/moment-list.ts";
import type { Stamps } from "../data/stamps.ts";
import type { Waiting, WaitingQueue } from "../data/waiting.ts";
import type { Line } from "./edit-line.ts";

export const TABS = ["audit", "review", "lessons", "rules"] as const;
export type Tab = (typeof TABS)[number];

export type Choosing = "period" | "project" | "agent" | "model" | "type" | "priority" | "scope" | "stacks" | "agents";

export interface HelpEntry {
  group: string;
  keys: string;
  text: string;
}

/** The candidate, lesson or written rule whose evidence a moment is. */
export interface Owner {
  of: string;
  beside?: string[];
}

export type Place =
  | { name: Tab | "ledger" }
  | { name: "candidate" | "lesson" | "written" | "rule"; id: string }
  /** `asOf` keeps a list as it was opened, so that a relabelled prompt stays under the cursor. */
  | {
      name: "moments";
      title: string;
      source: MomentSource;
      asOf: Stamps;
      of?: Owner & { isDoubtful?: boolean };
      /** The search that it opens with. */
      search?: string;
    }
  /** Waits for a lesson to be drafted from these moments. */
  | { name: "start"; source: MomentSource; topic?: string; theme?: string }
  | { name: "table"; section: string; table: string }
  | { name: "conversation"; id: string; fix?: string }
  | { name: "form" | "check" | "confirm" }
  | { name: "choose"; what: Choosing }
  | { name: "merge"; candidate: Waiting }
  | { name: "send"; candidate?: Waiting }
  | { name: "help"; entries: HelpEntry[] };

export interface View {
  place: Place;
  /** The row. Until the person moves, the page says where it starts. */
  cursor?: number;
  /** The figure within the row. */
  column?: number;
  /** How many rows the page beside this one is scrolled from its start. */
  peek?: number;
  search: string;
}

/** A lesson that the person started: from these moments, or from none. `basis` holds all that were found with them. */
export interface Own {
  ids: string[];
  basis: Basis;
}

/** A rule being edited: a candidate's or a written rule's before it is accepted, or a lesson's. */
export interface Draft {
  of: { candidate: Waiting } | { lesson: string } | { written: AuditedRule } | { own: Own };
  original: Rule;
  rule: Rule;
  /** What the person saved in their editor, while it cannot be read as a rule. */
  unreadable?: string;
}

/** Text being typed: a search, or a field of the draft, whose rule was `before` when the typing began. */
export type Typing = Line & ({ into: "search" } | { into: "field"; field: string; before: Rule });

/** A decision made since the screen opened, which can be undone. */
export interface Done {
  entry: string;
  verb:
    | "Accepted"
    | "Hid"
    | "Put off"
    | "Merged"
    | "Saved"
    | "Retired"
    | "Restored"
    | "Kept"
    | "Relabelled"
    | "Added"
    | "Took out"
    | "Confirmed"
    | "Wrote";
  what: string;
  candidate?: Waiting;
  /** What keeps the saved lesson from the agents. */
  warning?: string;
  /** The files of a saved command. */
  files?: WrittenCommand[];
}

export interface Notice {
  text: string;
  tone: "good" | "bad";
  /** A second line, in place of the keys. */
  warning?: string;
  /** The same key once more discards the draft. */
  warnsOf?: "back" | "quit";
}

export interface State {
  size: { columns: number; rows: number };
  throwAway: boolean;
  tab: Tab;
  /** What has been opened from each tab, the tab itself first. */
  trails: Record<Tab, View[]>;
  filter: Filter;
  /** The name of the filter's period. */
  period: string;
  now: Date;
  stamps: Stamps;
  cache: Cache;
  /** Why the history cannot be read just now. */
  waiting?: string;
  decisions: Decisions;
  queue?: WaitingQueue;
  skipped: string[];
  /** What a model is doing just now. */
  asking?: string;
  /** A model's wordings, by candidate id. */
  rewrites?: Record<string, Wording>;
  done: Done[];
  draft?: Draft;
  typing?: Typing;
  notice?: Notice;
}

export const ALL_TIME = "all time";

export const viewOf = (place: Place): View => ({ place, search: ("search" in place && place.search) || "" });

export function initialState(given: Pick<State, "size" | "throwAway" | "tab" | "now" | "stamps" | "decisions">): State {
  const start = (name: Tab) => [viewOf({ name })];
  const trails = { audit: start("audit"), review: start("review"), lessons: start("lessons"), rules: start("rules") };
  return { ...given, trails, filter: {}, period: ALL_TIME, cache: new Map(), skipped: [], done: [] };
}

export function currentView({ trails, tab }: State): View {
  return trails[tab].at(-1) ?? viewOf({ name: tab });
}
