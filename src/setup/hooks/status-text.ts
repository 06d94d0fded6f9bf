import { formatDistanceStrict } from "date-fns/formatDistanceStrict";
import { shownId } from "../../lessons/lesson.ts";
import { fit as fitLine } from "../../text/fit.ts";
import { groupBy } from "../../text/group-by.ts";
import { plural } from "../../text/plural.ts";
import { terminalSafe } from "../../text/terminal-safe.ts";
import type { AgentStatus } from "./agent-status.ts";
import type { HooksStatus, LessonStatus } from "./status.ts";
import { TARGETS } from "./targets.ts";

const MAX_LESSONS_A_GROUP = 15;
const EVENT_COLUMNS = 21;
const TYPE_COLUMNS = 8;

const OFF = {
  paused: "Hooks are paused: nothing below is in force. Run: toldyou hooks resume",
  TOLDYOU_OFF: "TOLDYOU_OFF is set: nothing below is in force for an agent started from here.",
};

export function statusText(status: HooksStatus, now: Date, columns: number): string {
  const { off, project, stacks, guards, lessons, faults } = status;
  const installed = status.agents.some((agent) => agent.installed);
  const blocks = [
    off ? [OFF[off]] : [],
    faults.map((fault) => `! ${fault}`),
    ...status.agents.filter(({ found }) => found).map((agent) => agentLines(agent, now)),
    status.agents.filter(({ found }) => !found).flatMap((agent) => agentLines(agent, now)),
    installed ? [] : ["No agent hears your lessons yet. Run: toldyou hooks install"],
    [
      `This folder: project ${project}; ${stacks.length > 0 ? `stacks ${stacks.join(", ")}` : "no known stack"}`,
      `Built-in guards: ${guards.join(", ") || "none enabled"}`,
      `Lessons: ${lessons.filter(({ active }) => active).length} of ${lessons.length} apply here`,
    ],
    ...Array.from(
      groupBy(
        lessons.toSorted((one, other) => Number(other.active) - Number(one.active)),
        ({ active, why }) => `${active ? "Active" : "Not here"}: ${why}`,
      ),
      ([heading, group]) => [heading, ...lessonLines(group, columns)],
    ),
  ];
  return terminalSafe(blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n"));
}

function agentLines({ agent, found, file, installed, problems, hooks }: AgentStatus, now: Date): string[] {
  const state = installed ? `installed in ${file}` : found ? "not installed" : "not found on this machine";
  const ran = (at: string | null) => (at ? `ran ${formatDistanceStrict(at, now, { addSuffix: true })}` : "never ran");
  return [
    `${TARGETS[agent].title}: ${state}`,
    ...problems.map(({ cause, remedy }) => `  ! ${cause} ${remedy}`),
    ...(installed ? hooks.map(({ event, lastRun }) => `  ${event.padEnd(EVENT_COLUMNS)}${ran(lastRun)}`) : []),
  ];
}

function lessonLines(group: LessonStatus[], columns: number): string[] {
  const lines = group.slice(0, MAX_LESSONS_A_GROUP).map((lesson) => {
    const start = `  ${shownId(lesson)}  ${lesson.type.padEnd(TYPE_COLUMNS)}  `;
    return start + fitLine(lesson.summary, columns - start.length);
  });
  const rest = group.length - lines.length;
  return rest > 0 ? [...lines, `  ${plural(rest, "more lesson")} not shown; --json lists all`] : lines;
}
