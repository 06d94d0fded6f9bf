import type { Effect } from "../effect/effect.ts";
import type { Interval } from "../effect/rates.ts";
import type { Filter } from "../history/filter.ts";
import type { CandidateKind } from "../lessons/lesson.ts";
import type { StoredTheme } from "../mining/themes/themes.ts";
import type { GuardName } from "../policy/guards/names.ts";
import type { AuditedRule } from "../rules/rule-audit.ts";
import type { Figure } from "./selector.ts";

/** Also the output of `audit --json`: a field may be added, but never removed or renamed. Times are ISO text. */
export interface Audit {
  generatedAt: string;
  timeZone: string;
  filter: Filter;
  totals: Totals;
  /** What the pushback and reminders were about, largest first. */
  themes: Theme[];
  /** The pushback that is in no theme. */
  withoutTheme: Figure;
  /** Null without a prompt to compare. */
  progress: Progress | null;
  /** By model, then by agent. */
  standings: Standing[];
  /** Best first. */
  actions: NextAction[];
  /** Whose verdicts every trend and comparison uses, and how many of the prompts a deep scan has read. */
  judge: { compares: "offline" | "deep scan"; deepRead: number };
  /** Sessions and user messages that a program drove or wrote. They are in no count of prompts. */
  automated: { reason: string; sessions: number; messages: Figure }[];
  /** What the person keeps typing, most first. */
  requests: Request[];
  /** Named by their Monday, oldest first. Weeks without a prompt are left out. */
  weeks: Group[];
  projects: Group[];
  agents: Group[];
  models: Group[];
  phraseSets: PhraseSet[];
  split: Split | null;
  per: PerCommand | null;
  stopped: StoppedCalls[];
  skills: Skills;
  spend: ModelSpend[];
  /** Best first. */
  candidates: CandidateSummary[];
  effects: Effect[];
  /** The rules of the instruction files, the most broken first. */
  rules: RuleSummary[];
}

export type Direction = "up" | "down" | "cannot tell";

export interface Theme extends Pick<StoredTheme, "id" | "title" | "titledBy"> {
  prompts: number;
  families: number;
  /** How many of its prompts are pushback. The rest are reminders. */
  pushback: number;
  first: string;
  last: string;
  /** The person's clearest sentences. */
  quotes: string[];
  /** Its prompts per 100, as in `Group`. */
  trend: (number | null)[];
  /** From the earlier half of the prompts to the later. */
  change: Direction;
  times: Figure;
  /** Oldest first. */
  evidence: { id: string; file: string; line: number }[];
}

/** Pushback in the earlier half of the prompts, and in the later. */
export interface Progress {
  at: string;
  before: Rate;
  after: Rate;
  /** Whether both halves have enough conversations to be compared. */
  enough: boolean;
  change: Direction;
}

export interface Standing {
  by: "model" | "agent";
  used: string[];
  /** Those with enough conversations, the most pushback first. */
  compared: { name: string; pushback: Rate }[];
  /** The others, the most used first. */
  tooFew: { name: string; pushback: Rate }[];
  /** Those that the first is above by more than chance. */
  above: string[];
}

/** `moments` are a candidate's evidence, or the calls that a guard would have stopped in a theme's latest `families`. */
type Offer = { families: number; moments: Figure } & (
  | { kind: "lesson" | "command"; id: string; summary: string }
  | { kind: "guard"; guard: GuardName; theme: string }
);

/** `hooks` is for when there are active `lessons`, and no agent has the hooks. */
export type NextAction = Offer | { kind: "hooks"; lessons: number };

export interface RuleSummary extends Pick<AuditedRule, "id" | "text" | "status" | "chances" | "tokens"> {
  broken: Figure;
  contradicted: boolean;
}

export interface Rate extends Figure {
  /** The prompts, or the commands, that it is counted against. */
  of: number;
  per100: number | null;
  /** 90%, per 100. Null when there are too few to tell. */
  interval: Interval | null;
}

export interface Group {
  name: string;
  families: number;
  prompts: Figure;
  pushback: Rate;
  repeats: Rate;
  /** Pushback per 100 prompts in equal slices of the audit's period. Null where a slice has too few. */
  trend: (number | null)[];
}

/** Sessions, families and projects are those with a prompt in the period. */
export interface Totals extends Omit<Group, "name"> {
  sessions: Figure;
  projects: number;
  first: string | null;
  last: string | null;
  corrections: Figure;
  failures: Figure;
  interrupts: Figure;
  /** Prompts that make at least one of the `requests`. */
  keptTyping: Figure;
}

export interface Request {
  id: string;
  /** An order such as "commit and push", as opposed to a reminder of how to work. */
  routine: boolean;
  prompts: Figure;
  families: number;
  first: string;
  last: string;
  example: string;
}

export interface PhraseCount {
  name: string;
  prompts: Figure;
  pushback: Figure;
}

/** A prompt that says several of the phrases counts once for the set. */
export interface PhraseSet extends PhraseCount {
  phrases: PhraseCount[];
}

/** What `--split` and `--per` count. */
export interface Measure {
  kind: "pushback" | "repeats" | "kept typing" | "phrase set" | "phrase" | "request";
  name: string;
}

export interface Comparison extends Measure {
  before: Rate;
  after: Rate;
  /** The rate after over the rate before, with a 90% interval. */
  ratio: ({ value: number } & Interval) | null;
  change: "lower" | "higher" | "no clear change" | "too few to tell";
}

export interface Split {
  at: string;
  /** The prompts on each side, or with `--per` the matching commands. */
  before: Figure;
  after: Figure;
  rates: Comparison[];
}

export interface PerCommand {
  pattern: string;
  commands: Figure;
  rates: (Measure & { rate: Rate })[];
}

export type NextStep = "retried" | "changed" | "switched" | "asked" | "stopped";

export interface StoppedCalls {
  outcome: "rejected" | "blocked";
  calls: Figure;
  next: { step: NextStep; calls: Figure }[];
  tools: { tool: string; calls: Figure }[];
}

export interface Skills {
  loaded: { name: string; loads: Figure; asked: Figure; last: string }[];
  missed: { skill: string; phraseSet: string; prompts: Figure; withoutSkill: Figure }[];
  /** `last` is null for a skill that was offered and never loaded. */
  unused: { name: string; last: string | null }[];
}

/** A lookup is a response whose calls only read, searched or checked status. */
export interface ModelSpend {
  model: string;
  responses: number;
  outputTokens: number;
  lookups: Figure;
  lookupTokens: number;
}

export interface CandidateSummary {
  id: string;
  kind: CandidateKind;
  summary: string;
  families: number;
  evidence: Figure;
}
