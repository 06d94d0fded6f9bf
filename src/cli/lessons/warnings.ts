import { TOOLS } from "../../agents/agent.ts";
import type { Decisions } from "../../lessons/journal.ts";
import { type Lesson, shownId } from "../../lessons/lesson.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { reachFinder, WAITS_FOR_HOOKS, waitsForHooks, whyUnreachable } from "../../setup/lesson-reach.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Context } from "../context.ts";

/** Says at once what keeps lessons that were just saved from working. */
export function warnAbout(lessons: Lesson[], decisions: Decisions, { host, store, note, interactive }: Context): void {
  const reachOf = reachFinder({ host, store, program: thisProgram() }, decisions);
  for (const lesson of lessons) {
    const { faults, reachable, agents } = reachOf(lesson);
    const isBlocked = !reachable && faults.length === 0 && !waitsForHooks({ faults, reachable, agents });
    const warnings = [
      ...faults,
      ...(isBlocked && lesson.status === "active"
        ? [`it reaches no agent. ${whyUnreachable({ faults, reachable, agents })}`]
        : []),
      ...(lesson.triggers.toolNames ?? [])
        .filter((name) => !name.startsWith("mcp__") && !TOOLS.some((tool) => tool === name))
        .map((name) => `it fires only if an agent has a tool called "${name}". The usual tools: ${TOOLS.join(", ")}`),
    ];
    for (const warning of warnings) note(oneLine(`Warning about ${shownId(lesson)}: ${warning}.`));
  }
  // It is a next step for a person, and no fault of the lesson: a script may well install the hooks afterwards.
  if (interactive && lessons.some((lesson) => waitsForHooks(reachOf(lesson)))) note(WAITS_FOR_HOOKS);
}
