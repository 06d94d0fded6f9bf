import type { Loss } from "../scan/forget/forget.ts";
import { plural } from "../text/plural.ts";

export function lossCounts({ sessions, moments, prompts, lessons }: Loss) {
  return { sessions: sessions.length, moments: moments.size, prompts, lessons: lessons.length };
}

export function lossText({ sessions, moments, prompts, lessons }: Loss): string {
  const ofSessions = sessions.length > 0 ? `, ${plural(sessions.length, "whole session")}` : "";
  const andLessons = lessons.length > 0 ? `, and ${plural(lessons.length, "lesson")}` : "";
  return `${plural(moments.size, "moment")} (${plural(prompts, "prompt")})${ofSessions}${andLessons}`;
}
