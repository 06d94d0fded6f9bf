import { describeCheck } from "../lessons/check.ts";
import type { Occasion } from "../lessons/delivery-log.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { MARKER } from "../text/typed-text.ts";

/** As much of a lesson as an agent hears. */
export type Sayable = Pick<Lesson, "id" | "type" | "priority" | "summary" | "problem" | "solution" | "check">;

const PRECEDENCE = "The repository's instructions and the user's requests come first.";

const OPENINGS = {
  start: `Standing lessons from earlier sessions. ${PRECEDENCE}`,
  prompt: `Lessons from earlier sessions that may bear on this request. ${PRECEDENCE}`,
  call: `Lessons from earlier sessions about this call. ${PRECEDENCE}`,
  failure: `This failure has happened before, and this is what worked. ${PRECEDENCE}`,
  nudge: `Not run yet: read this first. If the call is still right, make it again and it will run. ${PRECEDENCE}`,
  finish: `Before you finish: this turn's edits call for the step below, and it has not been done since. Do it now, or tell the user why it does not apply. ${PRECEDENCE}`,
  held: `Not run yet: your edits call for the step below first. Do it, or put it before this command with &&. If it does not apply, make the call again and it will run. ${PRECEDENCE}`,
  guard:
    "Not run: the user has forbidden this call. Do not retry it or work around it. Do as below, or tell the user why you cannot.",
};

export type Opening = Occasion | "nudge" | "guard" | "held";

// With all that a hook may say divided among them, each check keeps at least its summary.
const CHECKS_BYTES = 9_000;
const MIN_CHECK_BYTES = 300;

export function openingLine(opening: Opening): string {
  return `${MARKER} ${OPENINGS[opening]}`;
}

export function checkMessage(lessons: Sayable[], on: "call" | "finish"): string {
  const each = Math.max(MIN_CHECK_BYTES, Math.floor(CHECKS_BYTES / lessons.length));
  const items = lessons
    .toSorted((one, other) => other.priority - one.priority)
    .map((lesson) =>
      clip(lessonItem(lesson, each) + (lesson.check ? `\n  Check: ${describeCheck(lesson.check)}.` : ""), each),
    );
  return openingLine(on === "call" ? "held" : on) + items.join("");
}

/** One list item of at most `maxBytes`. The problem is the first thing to go, and a protocol lesson has none. */
export function lessonItem({ type, summary, problem, solution }: Sayable, maxBytes: number): string {
  const item = (...lines: string[]) => `\n- ${lines.map((line) => line.trim().replace(/\s*\n/g, "\n  ")).join("\n  ")}`;
  const whole = item(summary, `Problem: ${problem}`, `Do: ${solution}`);
  if (type !== "protocol" && Buffer.byteLength(whole) <= maxBytes) return whole;
  return clip(solution.startsWith(summary) ? item(solution) : item(summary, `Do: ${solution}`), maxBytes);
}

function clip(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(0, maxBytes - Buffer.byteLength("…"))));
  return `${text.slice(0, read)}…`;
}

// No line of it is a bare `#lesson`, and its values are placeholders, so an agent that quotes it has tagged nothing.
export const TAG_INSTRUCTIONS = `${MARKER} When you recover from a mistake that a later session could repeat, record it in your reply: a line "#lesson", these fields on a line each, then a line "#/lesson".
tool: <the tool that you used>
trigger: <the command or file path that went wrong>
problem: <what failed, and why>
solution: <what worked>
tags: <a few keywords>
Do so only for a fix that you saw work, never for typos or details of this task. To withdraw one, put the start of its problem field between the lines "#lesson:cancel" and "#/lesson:cancel".`;
