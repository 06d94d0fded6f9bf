import { relative, resolve } from "node:path";
import { readText } from "../../home/read-text.ts";
import { writeUserFile } from "../../home/write-user-file.ts";
import { exportedFiles, planExport } from "../../lessons/files/export.ts";
import type { Decisions } from "../../lessons/journal.ts";
import { type Lesson, shownId } from "../../lessons/lesson.ts";
import { TEAM_FILE } from "../../lessons/team-path.ts";
import { lessonHistory } from "../../lessons/versions.ts";
import { findProject } from "../../projects/find-project.ts";
import { lessonsToExport, planTeamExport, type TeamExport } from "../../team/export-team.ts";
import { plural } from "../../text/plural.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import { UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";

interface Choice {
  all?: boolean;
  chosen?: Lesson[];
  dryRun?: boolean;
  json?: boolean;
}

const teamFileAt = (cwd: string) => resolve(findProject(cwd).top, TEAM_FILE);

export function isTeamTarget(target: string, cwd: string): boolean {
  return target === "team" || target === TEAM_FILE || resolve(cwd, target) === teamFileAt(cwd);
}

const changeLines = ({ changes }: TeamExport) =>
  changes.map(({ change, lesson }) => `${change} ${lesson.type} ${shownId(lesson)}: ${lesson.summary}`);

export function exportTeam(decisions: Decisions, { chosen, dryRun }: Choice, { host, print, note }: Context): void {
  const plan = planTeamExport(decisions, host, chosen);
  for (const line of [...plan.notes, ...plan.faults.map((fault) => `Intake refuses ${fault}`)]) note(oneLine(line));
  if (dryRun) print(terminalSafe(plan.text).trimEnd());
  else if (plan.changes.length > 0) {
    writeUserFile(plan.file, plan.text);
    print(changeLines(plan).map(oneLine).join("\n"));
    note(`Wrote ${plan.file}. Commit it; your teammates then run: toldyou lessons trust`);
  } else if (readText(plan.file) !== undefined) note(`${plan.file} is up to date.`);
  else note(`Nothing to write to ${plan.file}: no lesson is for this project alone. Name others with --ids.`);
}

/** Fails if an export would change the target, or without one any exported file of the checkout. It writes nothing. */
export function checkExports(target: string | undefined, decisions: Decisions, choice: Choice, context: Context): void {
  const { host } = context;
  const lessons = lessonsToExport(decisions, host, { untrusted: true });
  const hasTeam = readText(teamFileAt(host.cwd)) !== undefined;
  if (lessons.length === 0 && !hasTeam) {
    throw new UserError(
      `there is nothing to check against: no lessons here, and no ${TEAM_FILE}.\nCommit one from: toldyou lessons export team`,
    );
  }
  const versionsOf = ({ id }: Lesson) => lessonHistory(decisions, id).map(({ lesson }) => lesson);
  const targets = target ? [target] : [...(hasTeam ? ["team"] : []), ...exportedFiles(host.cwd)];
  const results = targets.map((to) => {
    if (isTeamTarget(to, host.cwd)) {
      const plan = planTeamExport(decisions, host, choice.chosen);
      const behind = changeLines(plan).map((line) => `lacks the ${line}`);
      return { file: plan.file, faults: [...plan.faults.map((fault) => `intake refuses ${fault}`), ...behind] };
    }
    const { file, changed } = planExport(lessons, { to, host, all: choice.all, chosen: choice.chosen, versionsOf });
    return { file, faults: changed ? ["an export would change it"] : [] };
  });
  const lines = results.flatMap(({ file, faults }) =>
    (faults.length > 0 ? faults : ["up to date"]).map((text) => oneLine(`${relative(host.cwd, file)}: ${text}`)),
  );
  if (choice.json) context.printJson(results);
  else context.print(lines.join("\n") || "This checkout has no exported file.");
  const stale = results.filter(({ faults }) => faults.length > 0);
  if (stale.length === 0) return;
  const first = relative(host.cwd, stale[0]?.file ?? "");
  throw new UserError(`${plural(stale.length, "exported file")} out of date.\nRun: toldyou lessons export ${first}`);
}
