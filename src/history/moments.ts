import type { Event, Outcome } from "../transcripts/moments/transcript.ts";
import type { Filter } from "./filter.ts";
import type { History } from "./history.ts";

export interface Located {
  id: string;
  file: string;
  line: number;
  agent: string;
  session: string;
  family: string;
  project: string;
  at: string;
}

/** A moment of any kind. For a call, `text` is its command or arguments; for a skill, `name` names it. */
export interface StoredMoment extends Located {
  kind: Exclude<Event["kind"], "usage">;
  text: string | null;
  via: string | null;
  tool: string | null;
  name: string | null;
  paths: string[];
  outcome: Outcome | null;
  exitCode: number | null;
  error: string | null;
}

/** What a moment says, whatever its kind. */
export function momentText({ kind, text, name, paths }: StoredMoment): string {
  return kind === "interrupt" ? "(interrupted)" : text || paths.join(", ") || name || "";
}

export type Verdict = "correction" | "failure" | "none";

export interface Prompt extends Located {
  text: string;
  verdict: Verdict;
  repeat: boolean;
  score: number | null;
  cues: string[] | null;
  relabelled: boolean;
  /** Who gave the verdict. */
  judge: "person" | "model" | "offline";
  /** What a model says that the pushback is about. */
  topic: string | null;
  via: string;
  model: string | null;
  /** The lines of `text` that the client marked as pasted. */
  pasted: string | null;
}

/** Why a prompt has its verdict, in short phrases. */
export function groundsOf({ judge, topic, cues }: Pick<Prompt, "judge" | "topic" | "cues">): string[] {
  if (judge === "person") return ["your own label"];
  return judge === "model" ? ["says the deep scan", ...(topic ? [topic] : [])] : (cues ?? []);
}

/** Oldest first. `text` keeps those that contain it, in any case. */
export function listPrompts(history: History, filter: Filter = {}, text = ""): Promise<Prompt[]> {
  return history.query("history/prompts", { filter, text });
}

/** Oldest first; an id that the history lacks is left out. */
export function findMoments(history: History, ids: string[]): Promise<StoredMoment[]> {
  return history.query("history/moments", { ids });
}

/** A moment with its neighbours in the conversation. */
export function conversationAround(
  history: History,
  id: string,
  before: number,
  after: number,
): Promise<StoredMoment[]> {
  return history.query("history/conversation", { id, before, after });
}
