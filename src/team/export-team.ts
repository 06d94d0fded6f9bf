import { dirname, join } from "node:path";
import { omitBy } from "es-toolkit";
import type { Host } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { isLink } from "../home/write-user-file.ts";
import { jsonExport, shareable } from "../lessons/exchange.ts";
import type { Decisions } from "../lessons/journal.ts";
import { acceptedLesson } from "../lessons/journal-fold.ts";
import { idsOf, type Lesson, shownId } from "../lessons/lesson.ts";
import { inScope } from "../lessons/scope.ts";
import { TEAM_FILE } from "../lessons/team-path.ts";
import { findProject } from "../projects/find-project.ts";
import { UserError } from "../text/user-error.ts";
import { MAX_TEAM_FILE_BYTES, MAX_TEAM_LESSONS } from "./team-file.ts";
import { admitted, isInForce, isVersionOf, readTeam, wordingOf } from "./team-lessons.ts";

type Place = Pick<Host, "cwd" | "userHome">;

export interface TeamExport {
  file: string;
  text: string;
  changes: { change: "added" | "changed" | "retired"; lesson: Lesson }[];
  /** What the person should know, one line each. */
  notes: string[];
  /** The lessons in the file that intake refuses, one line each. */
  faults: string[];
}

/**
 * The team's file with the person's lessons for this project up to date in it. A teammate's lessons stay, and so does a
 * teammate's change to one of the person's, unless that one is `chosen`. Nothing is written yet.
 */
export function planTeamExport(decisions: Decisions, { cwd, userHome }: Place, chosen?: Lesson[]): TeamExport {
  const { ids, top } = findProject(cwd);
  const file = join(top, TEAM_FILE);
  // A repository can hold a link to any file of the person's.
  if (isLink(file) || isLink(dirname(file))) throw new UserError(`${file} is behind a link.\nRemove the link.`);
  const entries = readTeam(cwd, decisions)?.lessons ?? [];
  const plan: TeamExport = { file, text: "", changes: [], notes: [], faults: [] };

  const kept = entries.map((entry) => {
    const { faults } = admitted(entry, userHome);
    if (!entry.retired && faults.length > 0) plan.faults.push(`"${entry.rule.summary}": ${faults.join("; ")}`);
    const lesson = decisions.lessons.find((one) => idsOf(one).includes(entry.key));
    if (!lesson || (chosen && !chosen.includes(lesson))) return entry.written;
    const retired = lesson.status === "retired";
    if (retired === entry.retired && wordingOf(shareable(lesson)) === wordingOf(entry.rule)) return entry.written;
    if (!chosen && (entry.retired || !isVersionOf(entry.rule, lesson, decisions))) {
      const [id, did] = [shownId(lesson), entry.retired ? "retired" : "changed"];
      const remedy = `To follow it: toldyou lessons retire ${id}. To overrule it: toldyou lessons export team --ids ${id}`;
      if (!retired) plan.notes.push(`"${lesson.summary}" was ${did} in the file, and stays so. ${remedy}`);
      return entry.written;
    }
    plan.changes.push({ change: retired ? "retired" : "changed", lesson });
    return entryFor({ ...lesson, id: entry.key });
  });

  // A lesson for all projects is the person's own habit, and goes in only by its id.
  const isOfProject = ({ status, scopes }: Lesson) => status === "active" && scopes.length > 0 && inScope(scopes, ids);
  const wordings = new Set(entries.map(({ rule }) => wordingOf(rule)));
  const added = (chosen ?? decisions.lessons.filter(isOfProject)).filter(
    (lesson) => !entries.some(({ key }) => idsOf(lesson).includes(key)) && !wordings.has(wordingOf(shareable(lesson))),
  );
  plan.changes.push(...added.map((lesson) => ({ change: "added" as const, lesson })));
  const lessons = [...kept, ...added.map(entryFor)];
  const text = `${JSON.stringify({ ...jsonExport([]), lessons }, null, 2)}\n`;
  if (lessons.length > MAX_TEAM_LESSONS || Buffer.byteLength(text) > MAX_TEAM_FILE_BYTES) {
    const limits = `${MAX_TEAM_LESSONS} lessons or ${MAX_TEAM_FILE_BYTES / 1000} kB`;
    throw new UserError(`${file} would hold over ${limits}.\nChoose some with --ids.`);
  }
  return { ...plan, text: plan.changes.length > 0 ? text : (readText(file) ?? text) };
}

/** A retired lesson stays in the file, so that `export --check` finds its line in an instruction file. */
function entryFor(lesson: Lesson): object {
  const fields = omitBy({ ...shareable(lesson), scopes: [] }, (value) => Array.isArray(value) && value.length === 0);
  return { id: lesson.id, ...(lesson.status === "retired" && { status: "retired" }), ...fields };
}

/**
 * The person's lessons and the team's, for an instruction file. The team's go by their authors' ids, so that everyone
 * writes the same lines. Writing one there would put it in force, so `untrusted` is only for a check.
 */
export function lessonsToExport(decisions: Decisions, { cwd, userHome }: Place, { untrusted = false } = {}): Lesson[] {
  const shared = (readTeam(cwd, decisions)?.lessons ?? [])
    .filter((one) => one.faults.length === 0 && one.state !== "yours" && (untrusted || one.retired || isInForce(one)))
    .map((one) => admitted(one, userHome))
    .filter(({ state }) => state !== "refused")
    .map(({ key, cleaned, retired }): Lesson => {
      const lesson = acceptedLesson({ action: "accept", lesson: key, rule: cleaned, origin: "imported" }, "");
      return retired ? { ...lesson, status: "retired" } : lesson;
    });
  return [...decisions.lessons.filter((own) => !shared.some(({ id }) => idsOf(own).includes(id))), ...shared];
}
