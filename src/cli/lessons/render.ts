import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import { type Lesson, shownId } from "../../lessons/lesson.ts";
import { scopeNames } from "../../lessons/scope.ts";
import { type DiffLine, ruleFields, type Step } from "../../lessons/versions.ts";
import { day, dayAndTime } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";

const LABEL_COLUMNS = 13;
const SCOPE_COLUMNS = 14;

export function renderLesson(lesson: Lesson, columns: number): string {
  const moments = new Set(lesson.bases.flatMap((basis) => basis.moments)).size;
  const origin = moments > 0 ? `${lesson.origin}, from ${plural(moments, "moment")}` : lesson.origin;
  const fields = [...ruleFields(lesson), ["since", `${day(lesson.acceptedAt)} (${origin})`] as const];
  const title = chalk.bold(`Lesson ${lesson.id}, version ${lesson.version}, ${lesson.status}`);
  return [title, ...fields.map(([name, value]) => labelled(name, value, columns))].join("\n");
}

/** A value wrapped beside its label. It must be terminal-safe already. */
export function labelled(name: string, value: string, columns: number): string {
  const wrapped = wrapAnsi(value, Math.max(LABEL_COLUMNS, columns - LABEL_COLUMNS), { hard: true });
  return chalk.dim(name.padEnd(LABEL_COLUMNS)) + wrapped.replaceAll("\n", `\n${" ".repeat(LABEL_COLUMNS)}`);
}

export function renderLessonList(lessons: Lesson[], columns: number): string {
  const row = (id: string, type: string, scope: string, summary: string) => {
    const start = `${id.padEnd(8)}  ${type.padEnd(8)}  ${fit(scope, SCOPE_COLUMNS).padEnd(SCOPE_COLUMNS)}  `;
    return start + fit(summary, columns - start.length);
  };
  const rows = lessons.map((lesson) =>
    row(
      shownId(lesson),
      lesson.status === "retired" ? "retired" : lesson.type,
      scopeNames(lesson) ?? "all",
      lesson.summary,
    ),
  );
  return [chalk.dim(row("id", "type", "project", "summary")), ...rows].join("\n");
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
