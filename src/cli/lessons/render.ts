import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import { type Lesson, shownId } from "../../lessons/lesson.ts";
import { scopeNames } from "../../lessons/scope.ts";
import { type DiffLine, ruleFields, type Step } from "../../lessons/versions.ts";
import { type Reach, reachLines } from "../../setup/lesson-reach.ts";
import type { IdleLesson } from "../../team/with-team.ts";
import { day, dayAndTime } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plainTable } from "../../text/plain-table.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { labelled } from "../labelled.ts";

const ID_COLUMNS = 8;
const SCOPE_COLUMNS = 14;
const SUMMARY_COLUMN = 36;

export function renderLesson(lesson: Lesson, reach: Reach, columns: number): string {
  const moments = new Set(lesson.bases.flatMap((basis) => basis.moments)).size;
  const origin = moments > 0 ? `${lesson.origin}, from ${plural(moments, "moment")}` : lesson.origin;
  const source = lesson.team ? oneLine(`the team's, from ${lesson.team}`) : origin;
  const fields = [...ruleFields(lesson), ["since", `${day(lesson.acceptedAt)} (${source})`] as const];
  const title = chalk.bold(`Lesson ${lesson.id}, version ${lesson.version}, ${lesson.status}`);
  const delivery = reachTexts(reach).map((text, index) => labelled(index === 0 ? "delivery" : "", text, columns));
  return [title, ...fields.map(([name, value]) => labelled(name, value, columns)), ...delivery].join("\n");
}

export function renderLessonList(lessons: (Lesson & { reach: Reach })[], columns: number): string {
  const rows = lessons.map((lesson) => [
    shownId(lesson),
    lesson.status === "retired" ? "retired" : lesson.type,
    fit(scopeNames(lesson) ?? "all", SCOPE_COLUMNS),
    fit(lesson.summary, Math.max(SCOPE_COLUMNS, columns - SUMMARY_COLUMN)),
  ]);
  const widths = [ID_COLUMNS, ID_COLUMNS, SCOPE_COLUMNS].map((width) => ({ width }));
  const [head = "", ...lines] = plainTable([["id", "type", "project", "summary"], ...rows], widths);
  const indent = " ".repeat(ID_COLUMNS + 2);
  const below = lessons.map(({ status, reach, team }) =>
    [
      ...(team ? [chalk.dim(oneLine(`the team's, from ${team}`))] : []),
      ...reachTexts(status === "active" ? reach : { ...reach, agents: [] }),
    ].flatMap((text) => wrapAnsi(text, Math.max(SCOPE_COLUMNS, columns - indent.length), { hard: true }).split("\n")),
  );
  return [
    chalk.dim(head),
    ...lines.flatMap((line, index) => [line, ...(below[index] ?? []).map((text) => indent + text)]),
  ].join("\n");
}

export function renderIdleTeamLessons(lessons: IdleLesson[], columns: number): string {
  const indent = " ".repeat(ID_COLUMNS + 2);
  const lines = lessons.flatMap((lesson) => [
    fit(`${shownId(lesson)}  ${lesson.status.padEnd(9)}  ${lesson.type}: ${oneLine(lesson.summary)}`, columns),
    ...lesson.faults.map((fault) => indent + chalk.yellow(oneLine(fault))),
    ...(lesson.earlierInForce ? [`${indent}the version that you trusted stays in force`] : []),
  ]);
  const waits = lessons.some(({ status }) => status !== "refused");
  const next = waits ? ["To read and trust them: toldyou lessons trust"] : [];
  return [chalk.bold("Team lessons that are not in force"), ...lines, ...next].join("\n");
}

function reachTexts(reach: Reach): string[] {
  const lines = reachLines(reach);
  const unsaid = reach.faults.filter((fault) => !lines.some(({ text }) => text.includes(fault)));
  return [
    ...lines.map(({ agents, text, reached }) => (reached ? chalk.dim : chalk.yellow)(oneLine(`${agents}: ${text}`))),
    ...unsaid.map((fault) => chalk.yellow(oneLine(fault))),
  ];
}

const DONE = {
  accept: "accepted",
  edit: "edited",
  merge: "merged into",
  keep: "kept",
  retire: "retired",
  restore: "restored",
};

export function renderStep({ at, action, lesson, diff }: Step): string {
  const title = `${dayAndTime(at)}  ${DONE[action]} ${shownId(lesson)}, version ${lesson.version}`;
  return [chalk.bold(title), ...diff.map(renderDiffLine)].join("\n");
}

function renderDiffLine({ change, text }: DiffLine): string {
  return change === "added" ? chalk.green(`+ ${text}`) : chalk.red(`- ${text}`);
}
