import type { Check } from "./check.ts";
import { isSameId, type Scope } from "./scope.ts";

export const LESSON_TYPES = ["protocol", "hint", "nudge", "check", "guard"] as const;
export type LessonType = (typeof LESSON_TYPES)[number];

/** The types that stop an agent. Only a person makes one, no budget drops it, and no instruction file stands in for it. */
export function isFirm({ type }: { type: LessonType }): boolean {
  return type === "nudge" || type === "check" || type === "guard";
}

export const DEFAULT_PRIORITY = 5;

/** Mining ends a solution with one of these, and no person would write it. */
export const MINED_ENDING = /(?:, | \()(?:unless told otherwise|without being reminded)\)?\.$/;

/** Any one trigger is enough. */
export interface Triggers {
  commandPatterns?: string[];
  pathPatterns?: string[];
  toolNames?: string[];
  errorPatterns?: string[];
  keywords?: string[];
}

export const TRIGGER_KINDS = ["commandPatterns", "pathPatterns", "toolNames", "errorPatterns", "keywords"] as const;

/** The short names of flags and screens. */
export const TRIGGER_LABELS = {
  commandPatterns: "command",
  pathPatterns: "path",
  toolNames: "tool",
  errorPatterns: "error",
  keywords: "keyword",
} as const satisfies Record<keyof Triggers, string>;

/** What a lesson says, and where and when it applies. */
export interface Rule {
  summary: string;
  type: LessonType;
  priority: number;
  problem: string;
  solution: string;
  /** The projects in which it applies. Empty means all. */
  scopes: Scope[];
  stacks: string[];
  agents: string[];
  triggers: Triggers;
  /** When the rule could be broken, if the person has said so. Empty means every prompt; absent, it is derived. */
  opportunity?: Triggers;
  /** In force only while the type is "check". */
  check?: Check;
}

export const CANDIDATE_KINDS = ["tag", "mistake", "instruction", "insight", "deep", "stated", "command"] as const;
export type CandidateKind = (typeof CANDIDATE_KINDS)[number];

export const ORIGINS = ["mined", "manual", "imported"] as const;
export type Origin = (typeof ORIGINS)[number];

/** The moments and wording behind a decision. Clusters grow and split, so an id alone would lose it. */
export interface Basis {
  candidate: string;
  kind: CandidateKind;
  summary: string;
  /** What the occurrences have in common, in the tier's own terms: a masked error, or a phrase's stems. */
  signature: string;
  moments: string[];
}

export interface Lesson extends Rule {
  id: string;
  status: "active" | "retired";
  version: number;
  /** ISO time from which the rule has been in force. */
  acceptedAt: string;
  /** ISO time at which the person last kept or restored it. */
  keptAt?: string;
  origin: Origin;
  /** The candidates that were promoted or merged into it. */
  bases: Basis[];
  /** The ids under which other machines accepted it, before a merge. */
  otherIds?: string[];
  /** The file that a team's lesson comes from. It is changed there, not in the journal. */
  team?: string;
}

/** A rule with the defaults filled in. */
export function ruleOf(fields: Pick<Rule, "summary" | "problem" | "solution"> & Partial<Rule>): Rule {
  const { summary, type = "hint", priority = DEFAULT_PRIORITY, problem, solution } = fields;
  const { scopes = [], stacks = [], agents = [], triggers = {}, opportunity, check } = fields;
  const rule = { summary, type, priority, problem, solution, scopes, stacks, agents, triggers };
  return { ...rule, ...(opportunity && { opportunity }), ...(check && { check }) };
}

export const idsOf = ({ id, otherIds = [] }: Pick<Lesson, "id" | "otherIds">) => [id, ...otherIds];

/** Enough of a lesson's id to type it back. */
export function shownId({ id }: Pick<Lesson, "id">): string {
  return id.slice(0, 8);
}

export function labelledTriggers(triggers: Triggers): [label: string, trigger: string][] {
  return TRIGGER_KINDS.flatMap((kind) =>
    (triggers[kind] ?? []).map((one): [string, string] => [TRIGGER_LABELS[kind], one]),
  );
}

/** Whether a filter on project or agent leaves any place in which a rule applies. */
export function mayApply({ scopes, agents }: Rule, { project, agent }: { project?: string; agent?: string }): boolean {
  const isNamed = ({ name, keys }: Scope) => [name, ...keys].some((id) => isSameId(id, project ?? ""));
  return (
    (!project || scopes.length === 0 || scopes.some(isNamed)) &&
    (!agent || agents.length === 0 || agents.includes(agent))
  );
}
