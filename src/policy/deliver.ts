import type { HooksSettings } from "../home/settings/hooks.ts";
import type { Occasion } from "../lessons/delivery-log.ts";
import { isFirm } from "../lessons/lesson.ts";
import { lessonItem, type Opening, openingLine, type Sayable } from "./wording.ts";

// Claude Code and Codex replace a text of over 10,000 characters with a preview.
const MAX_REPLY_BYTES = 9_900;
const MAX_TEXT_BYTES = 9_000;
// Calls made side by side fail side by side, before the agent has read the first fix.
const SAME_FAILURE_MS = 30_000;

/** What one agent or sub-agent has in its context. Compaction empties it. */
export interface Heard {
  said: string[];
  turnedBack: string[];
  /** By lesson, the time in milliseconds at which its failure was last answered. */
  failedAt: Record<string, number>;
}

export interface Memory {
  heard: Heard;
  /** Every lesson that the session or one of its sub-agents was ever given. */
  spent: string[];
  /** The priorities of those that count against the session's budget: the hints. */
  charged?: number[];
}

export const NOTHING_HEARD: Heard = { said: [], turnedBack: [], failedAt: {} };

export interface Budgets extends Omit<HooksSettings, "teachLessonTag" | "backgroundScan"> {
  /** The size of other text in the same reply. */
  takenBytes?: number;
}

export interface Message {
  lessons: string[];
  text: string;
  /** Whether the call must not run. */
  denies: boolean;
}

export interface Delivered {
  message?: Message;
  memory: Memory;
}

/** Decides what to say of the lessons that match and apply, given what was said before. */
export function deliver(matched: Sayable[], on: Occasion, memory: Memory, budgets: Budgets, nowMs: number): Delivered {
  const ranked = matched.toSorted((one, other) => other.priority - one.priority);
  const { heard, spent, charged = [] } = memory;
  const stop = on === "call" ? stopping(ranked, heard) : undefined;
  const due = ranked.filter(({ id }) =>
    on === "failure" ? nowMs - (heard.failedAt[id] ?? -Infinity) > SAME_FAILURE_MS : !heard.said.includes(id),
  );
  const message = stop ? compose(stop.lessons, stop.type, memory, budgets) : compose(due, on, memory, budgets);
  const given = message?.lessons ?? [];
  const failedAt = { ...heard.failedAt };
  // After a matching call, the next failure is answered even within SAME_FAILURE_MS.
  if (on === "call") for (const { id } of matched) delete failedAt[id];
  if (on === "failure") for (const id of given) failedAt[id] = nowMs;
  const turnedBack = stop?.type === "nudge" ? union(heard.turnedBack, given) : heard.turnedBack;
  const charges = ranked.filter((lesson) => given.includes(lesson.id) && isCharged(lesson, spent));
  return {
    message,
    memory: {
      heard: { said: union(heard.said, given), turnedBack, failedAt },
      spent: union(spent, given),
      charged: [...charged, ...charges.map(({ priority }) => priority)],
    },
  };
}

function stopping(ranked: Sayable[], heard: Heard): { type: "guard" | "nudge"; lessons: Sayable[] } | undefined {
  const guards = ranked.filter(({ type }) => type === "guard");
  if (guards.length > 0) return { type: "guard", lessons: guards };
  const nudges = ranked.filter(({ id, type }) => type === "nudge" && !heard.turnedBack.includes(id));
  return nudges.length > 0 ? { type: "nudge", lessons: nudges } : undefined;
}

/** Protocols have their own limit, the room at session start. Counted here, they would leave none for hints. */
function isCharged(lesson: Sayable, spent: string[]): boolean {
  return lesson.type !== "protocol" && !isFirm(lesson) && !spent.includes(lesson.id);
}

function compose(ranked: Sayable[], opening: Opening, memory: Memory, budgets: Budgets): Message | undefined {
  const { maxLessons, maxBytes } = limitsOf(opening, budgets);
  const roomBytes = Math.min(maxBytes, MAX_REPLY_BYTES - (budgets.takenBytes ?? 0));
  const lessons: string[] = [];
  let text = openingLine(opening);
  const charged = [...(memory.charged ?? [])];
  const maxItemBytes = maxBytes - Buffer.byteLength(text);
  for (const lesson of [...ranked.filter(isFirm), ...ranked.filter((lesson) => !isFirm(lesson))]) {
    if (!isFirm(lesson) && lessons.length >= maxLessons) continue;
    const costs = isCharged(lesson, memory.spent);
    // Lesser hints that happened to come first never crowd out a more important one.
    if (costs && charged.filter((other) => other >= lesson.priority).length >= budgets.maxLessonsPerSession) continue;
    const longer = text + lessonItem(lesson, maxItemBytes);
    if (!isFirm(lesson) && Buffer.byteLength(longer) > roomBytes) continue;
    text = longer;
    if (costs) charged.push(lesson.priority);
    lessons.push(lesson.id);
  }
  return lessons.length > 0 ? { lessons, text, denies: opening === "nudge" || opening === "guard" } : undefined;
}

function limitsOf(opening: Opening, budgets: Budgets): { maxLessons: number; maxBytes: number } {
  if (opening === "start") return { maxLessons: Infinity, maxBytes: MAX_TEXT_BYTES };
  if (opening === "prompt") return { maxLessons: budgets.maxLessonsPerPrompt, maxBytes: MAX_TEXT_BYTES };
  return { maxLessons: budgets.maxLessonsPerCall, maxBytes: budgets.maxBytesPerCall };
}

function union(ids: string[], more: string[]): string[] {
  return [...new Set([...ids, ...more])];
}
