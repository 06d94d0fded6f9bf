import type { DatedBy } from "../effect/effect.ts";
import type { InstructionFile } from "../lessons/files/instruction-files.ts";
import type { Rule } from "../lessons/lesson.ts";
import type { ChosenTest } from "./tests/choose-test.ts";

/** Every other kind of id is hexadecimal. */
export const isRuleId = (id: string) => /^w[\da-f]{1,7}$/i.test(id);

/** Most urgent first. */
export const STATUSES = ["broken", "kept", "unused", "unknown"] as const;
export type Status = (typeof STATUSES)[number];

export interface RuleMoment {
  id: string;
  /** The transcript. */
  file: string;
  line: number;
  at: string;
  family: string;
  kind: "call" | "restatement";
  model: string;
  /** The command or prompt. Foreign text. */
  text: string;
}

/** What the history shows of one rule. */
export interface Finding {
  status: Status;
  /** Why it has that status, in a few words. */
  reason: string;
  /** ISO time at which it was written down. The figures count from then. */
  since: string;
  datedBy: DatedBy;
  /** The times that it was broken or followed. */
  chances: number;
  /** Each time that it was broken, oldest first. */
  evidence: RuleMoment[];
  /** The calls that match its test, and may have been allowed. */
  doubtful: RuleMoment[];
  /** The ids of the latest calls that followed it. */
  followed: string[];
  /** How often the agent did what it forbids before it was written. */
  before: number;
  byModel: { model: string; broken: number; chances: number }[];
  /** The conversations since it was written in which it applied. */
  families: number;
}

/** One rule of an instruction file, as `toldyou rules --json` prints it. */
export interface AuditedRule extends Finding {
  id: string;
  file: string;
  line: number;
  lastLine: number;
  /** Foreign text. */
  text: string;
  kind: InstructionFile["kind"];
  scope: string | null;
  /** An estimate of what it adds to each session. 0 if its file is read only when needed. */
  tokens: number;
  test: ChosenTest | null;
  /** The ids of rules and lessons. */
  contradicts: string[];
  repeats: string[];
  /** The paths and scripts that it names and that no longer exist. */
  gone: string[];
  /** Why an agent that works there does not get to read it. */
  unread: string[];
  /** The agents that work there too but do not read its file, so that their sessions are left out. */
  notCounted: string[];
  /** Why `rules --diff` drops it. */
  drop: string | null;
  /** It has the form of a check: "run the tests before you finish". */
  checkable: boolean;
  /** The lesson that `promote` would make of it. */
  draft: Rule;
}

export interface RuleAudit {
  /** By file and line. */
  rules: AuditedRule[];
  unreadable: { file: string; fault: string }[];
}
