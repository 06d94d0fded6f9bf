import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { countFamilies } from "../../history/families/count-families.ts";
import { jsonExport } from "../../lessons/exchange.ts";
import { planExport, writeExport } from "../../lessons/files/export.ts";
import { type EvidenceCount, proposal } from "../../lessons/files/proposal.ts";
import { findLesson } from "../../lessons/find-lesson.ts";
import { scopeFinder } from "../../lessons/find-scopes.ts";
import { readDecisions } from "../../lessons/journal.ts";
import type { Decisions } from "../../lessons/journal-fold.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { inScope, scopesNamed } from "../../lessons/scope.ts";
import { lessonHistory } from "../../lessons/versions.ts";
import { lessonsToExport } from "../../team/export-team.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { checkExports, exportTeam, isTeamTarget } from "./share-team.ts";

interface ExportFlags {
  all?: boolean;
  ids?: string;
  project?: string;
  check?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export function registerSharing(lessons: Command, context: Context): void {
  lessons
    .command("export")
    .description("write lessons into the team's file or an instruction file, or print them as JSON for import")
    .argument("[target]", "team, agents, claude, claude-local, cursor, or a Markdown file")
    .option("--all", "triggered lessons too, not only protocols")
    .option("--ids <a,b>", "exactly these lessons")
    .addOption(new Option("--project <id>", "only the lessons for this project alone").conflicts("ids"))
    .addOption(new Option("--check", "write nothing, and fail if an exported file is out of date").conflicts("dryRun"))
    .option("--dry-run", "print the file as it would be, and write nothing")
    .option("--json", "print the active lessons as JSON, for import")
    .action(async (target: string | undefined, flags: ExportFlags) => {
      const decisions = readDecisions(context.store);
      const all = decisions.lessons;
      const isTeam = target !== undefined && isTeamTarget(target, context.host.cwd);
      const ofProject = flags.project === undefined ? undefined : lessonsOf(flags.project, all, context);
      const inFile = (lesson: Lesson) => !target || isTeam || flags.all || lesson.type === "protocol";
      const chosen =
        flags.ids === undefined
          ? ofProject?.filter(inFile)
          : [...new Set(flags.ids.split(",").map((id) => activeLesson(all, id.trim())))];
      if (flags.check) return checkExports(target, decisions, { ...flags, chosen }, context);
      if (Boolean(target) === Boolean(flags.json)) {
        throw new UsageError("give either a target or --json.\nFor example: toldyou lessons export AGENTS.md");
      }
      if (isTeam) exportTeam(decisions, { ...flags, chosen }, context);
      else if (target) await exportTo(target, decisions, { ...flags, chosen }, context);
      else context.printJson(jsonExport(chosen ?? all.filter(({ status }) => status === "active")));
    });
}

/** The active lessons that name this project. Those for all projects are not among them. */
function lessonsOf(project: string, lessons: Lesson[], { store, host }: Context): Lesson[] {
  const { scopes, faults } = scopeFinder(store, host)(scopesNamed(project));
  if (faults[0]) throw new UsageError(`${faults[0]}.\nSee each lesson's project with: toldyou lessons`);
  const ids = scopes.flatMap(({ name, keys }) => [name, ...keys]);
  const found = lessons.filter((one) => one.status === "active" && one.scopes.length > 0 && inScope(one.scopes, ids));
  if (found.length > 0) return found;
  throw new UserError(`no lesson is for the project ${project}.\nSee each lesson's project with: toldyou lessons`);
}

function activeLesson(lessons: Lesson[], id: string): Lesson {
  const lesson = findLesson(lessons, id);
  if (lesson.status === "active") return lesson;
  throw new UserError(`lesson ${id} is retired.\nTo bring it back: toldyou lessons restore ${id}`);
}

async function exportTo(
  to: string,
  decisions: Decisions,
  flags: ExportFlags & { chosen?: Lesson[] },
  context: Context,
) {
  const versionsOf = ({ id }: Lesson) => lessonHistory(decisions, id).map(({ lesson }) => lesson);
  const plan = planExport(lessonsToExport(decisions, context.host), {
    to,
    host: context.host,
    all: flags.all,
    chosen: flags.chosen,
    versionsOf,
  });
  const { exportConflicts } = await import("../../rules/export-conflicts.ts");
  for (const note of new Set([...plan.notes, ...exportConflicts(plan, context.host)])) context.note(oneLine(note));
  if (flags.dryRun) return context.print(terminalSafe(plan.text).trimEnd());
  if (plan.written.length + plan.removed.length === 0) {
    const hint = flags.all || plan.notes.length > 0 ? "" : " Add --all for triggered lessons too.";
    return context.note(`Nothing to write to ${plan.file}.${hint}`);
  }
  const evidence = await evidenceFor(
    plan.written.filter((lesson) => decisions.lessons.includes(lesson)),
    context,
  );
  writeExport(plan);
  context.note(plan.changed ? `Wrote ${plan.file}. For a pull request:\n` : `${plan.file} is up to date.\n`);
  context.print(proposal(plan, evidence));
}

async function evidenceFor(lessons: Lesson[], context: Context): Promise<Map<string, EvidenceCount>> {
  // The other subcommands do without the database, which is slow to load.
  const effects = existsSync(context.store.history)
    ? await (await import("../effect/run.ts")).readEffects(context, {}, lessons)
    : [];
  const cited = effects.filter(({ recurrences }) => recurrences.length > 0);
  return new Map(
    cited.map(({ id, recurrences }) => [id, { occurrences: recurrences.length, families: countFamilies(recurrences) }]),
  );
}
