import type { LessonType, Triggers } from "../lessons/lesson.ts";
import type { Judgement } from "./verdict.ts";

/** A time that the person had to say it again, or that the mistake came back. */
export interface Recurrence {
  /** The moment's id. */
  id: string;
  file: string;
  line: number;
  at: string;
  family: string;
  /** "skipped": a turn that ended with a check not kept, by its last edit. */
  kind: "restatement" | "failure" | "skipped";
  period: "before" | "after";
  /** The start of the prompt or command. Foreign text. */
  text: string;
}

/** What the person might do about a lesson. Nothing is done for them. */
export type Offer =
  | { action: "escalate"; to: LessonType }
  /** The next type up would stop a call, and the lesson names none. */
  | { action: "add-trigger" }
  /** It keeps coming up in projects that it does not apply to. */
  | { action: "widen"; times: number }
  | { action: "retire"; unseenDays: number; unseenSessions: number };

export interface Opportunity {
  /** Empty means every prompt. */
  triggers: Triggers;
  description: string;
  /** Set by the person, not derived. */
  edited: boolean;
}

interface Measured extends Judgement {
  id: string;
  /** Foreign text. */
  summary: string;
  scope: string | null;
  /** ISO time from which the rule has been in force. */
  since: string;
  /** "Written down on 8 October, and you still said it 10 times." */
  headline: string;
  /** ISO time of the latest recurrence, trigger match or triggered delivery. */
  lastSeen: string | null;
  opportunity: Opportunity;
  /** Oldest first. */
  recurrences: Recurrence[];
  /** Prompts that may restate the rule. They count in no figure. */
  doubtful: Recurrence[];
}

/** For a check that holds only before commands, `turns` counts those commands. */
export interface KeptShare {
  turns: number;
  kept: number;
  share: number | null;
}

export interface LessonEffect extends Measured {
  source: "lesson";
  type: LessonType;
  deliveries: number;
  offer: Offer | null;
  /** How many of the doubtful ones a model found. They count once a deep scan has read the newer conversations too. */
  awaitingDeepScan: number;
  /** Only for a check. */
  kept?: { before: KeptShare; after: KeptShare };
}

export type DatedBy = "git" | "transcript" | "file time";

/** A rule in CLAUDE.md, AGENTS.md, Cursor rules, a command or a memory file. */
export interface WrittenRuleEffect extends Measured {
  source: "file";
  file: string;
  line: number;
  datedBy: DatedBy;
}

export type Effect = LessonEffect | WrittenRuleEffect;
