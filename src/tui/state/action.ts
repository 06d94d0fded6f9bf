import type { Wording } from "../../deep/rewrite.ts";
import type { Offer } from "../../effect/effect.ts";
import type { Filter } from "../../history/filter.ts";
import type { BackendName } from "../../home/settings/deep.ts";
import type { Decisions, Relabel } from "../../lessons/journal.ts";
import type { Lesson, Rule } from "../../lessons/lesson.ts";
import type { AuditedRule } from "../../rules/rule-audit.ts";
import type { Answer, Request } from "../data/cache.ts";
import type { Job } from "../data/model-jobs.ts";
import type { Stamps } from "../data/stamps.ts";
import type { Waiting } from "../data/waiting.ts";
import type { Line } from "./edit-line.ts";
import type { Done, Draft, Notice, Owner, Place, State, Tab, Typing } from "./state.ts";

/** The candidate, lesson, written rule or prompt that a key such as accept or hide applies to. */
export interface Subject {
  candidate?: Waiting;
  lesson?: Lesson;
  rule?: AuditedRule;
  offer?: Offer | null;
  prompt?: Relabel & { id: string };
  theme?: { id: string; title: string; ids: string[] };
  evidence?: Owner & { moment: string; text: string; counts: boolean; isDoubtful?: boolean };
}

/** What the reducer takes. */
export type Change =
  | { type: "tab"; tab: Tab }
  | { type: "open"; place: Place }
  | { type: "back" }
  | { type: "move"; cursor: number; column?: number }
  | { type: "peek"; rows: number }
  | { type: "skip"; candidate: string }
  | { type: "filter"; filter: Filter; period?: string }
  | { type: "start-draft"; draft: Draft; at: "form" | "confirm" }
  | { type: "redraft"; rule: Rule; unreadable?: string }
  | { type: "start-typing"; typing: Typing }
  | { type: "type"; line: Line }
  | { type: "finish-typing" }
  | { type: "cancel-typing" }
  | { type: "clear-search" }
  | { type: "notice"; notice?: Notice }
  | { type: "resize"; size: State["size"] }
  | { type: "waiting"; reason: string }
  | { type: "answered"; request: Request; answer: Answer }
  | { type: "reload" }
  | { type: "asking"; text: string }
  | { type: "model-answered"; notice: Notice; rewritten?: { candidate: Waiting; wording: Wording } }
  | { type: "store-changed"; stamps: Stamps; decisions: Decisions }
  | { type: "decided"; done: Done }
  | { type: "undone" };

/** What is written to the journal. */
export type Choice =
  | { verb: "save"; draft: Draft }
  | { verb: "hide" | "later" | "command"; candidate: Waiting }
  | { verb: "mark"; evidence: NonNullable<Subject["evidence"]>; counts: boolean }
  | { verb: "merge"; candidate: Waiting; lesson: Lesson }
  | { verb: "keep" | "retire" | "restore"; lesson: Lesson }
  | { verb: "relabel"; prompt: string; label: Relabel };

/** What a key asks for: a change of state, or something that the session does outside it. */
export type Action =
  | Change
  | { type: "decide"; choice: Choice }
  | { type: "undo"; done: Done }
  | { type: "editor" }
  | { type: "ask-model"; job: Job; backend: BackendName; candidate?: Waiting }
  | { type: "quit" }
  | { type: "all"; actions: Action[] };

export const all = (...actions: Action[]): Action => ({ type: "all", actions });
