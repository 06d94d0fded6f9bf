import { millisecondsInDay } from "date-fns/constants";
import type { PastSession } from "../backtest/past-sessions.ts";
import type { Config } from "../home/config.ts";
import type { Lesson, LessonType } from "../lessons/lesson.ts";
import { watchesCalls } from "../lessons/trigger-faults.ts";
import type { Step } from "../lessons/versions.ts";
import type { Offer, Recurrence } from "./effect.ts";
import { MIN_FAMILIES_TO_CALL_IGNORED } from "./verdict.ts";

const FIRMER: Partial<Record<LessonType, LessonType>> = { protocol: "hint", hint: "nudge", nudge: "guard" };

/** For an ignored lesson. What recurred under a gentler type is not held against the present one. */
export function escalation(lesson: Lesson, steps: Step[], recurrences: Recurrence[]): Offer | undefined {
  const to = FIRMER[lesson.type];
  const retyped = steps[steps.findLastIndex((step) => step.lesson.type !== lesson.type) + 1];
  const since = retyped?.action === "edit" ? retyped.at : lesson.acceptedAt;
  const families = new Set(recurrences.filter(({ at }) => at >= since).map(({ family }) => family));
  if (!to || families.size < MIN_FAMILIES_TO_CALL_IGNORED) return undefined;
  const hasTrigger = to === "hint" ? Object.keys(lesson.triggers).length > 0 : watchesCalls(lesson.triggers);
  return hasTrigger ? { action: "escalate", to } : { action: "add-trigger" };
}

/** When a project's lesson comes up in another project, the queue offers nothing new, so it is offered here. */
export function widening({ acceptedAt, keptAt }: Lesson, elsewhere: Recurrence[]): Offer | undefined {
  const times = elsewhere.filter(({ at }) => Date.parse(at) >= Date.parse(keptAt ?? acceptedAt)).length;
  return times > 0 ? { action: "widen", times } : undefined;
}

/** `sessions` are those within the lesson's scope and stacks: time away from a project retires nothing. */
export function retirement(
  lesson: Lesson,
  lastSeen: string | null,
  sessions: PastSession[],
  settings: Config["lessons"],
  now: Date,
): Offer | undefined {
  if (lesson.keptAt && now.getTime() - Date.parse(lesson.keptAt) < settings.keepDays * millisecondsInDay)
    return undefined;
  const quietSince = Math.max(Date.parse(lesson.acceptedAt), Date.parse(lastSeen ?? lesson.acceptedAt));
  const unseenDays = Math.floor((now.getTime() - quietSince) / millisecondsInDay);
  const unseenSessions = sessions.filter(
    ({ mode, started }) => mode !== "subagent" && Date.parse(started) > quietSince,
  ).length;
  const due = unseenDays >= settings.retireAfterDays && unseenSessions >= settings.retireAfterSessions;
  return due ? { action: "retire", unseenDays, unseenSessions } : undefined;
}
