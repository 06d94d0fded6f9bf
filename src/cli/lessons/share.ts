import { existsSync } from "node:fs";
import type { Command } from "commander";
import { countFamilies } from "../../history/families/count-families.ts";
import { jsonExport } from "../../lessons/exchange.ts";
import { planExport, writeExport } from "../../lessons/files/export.ts";
import { type EvidenceCount, proposal } from "../../lessons/files/proposal.ts";
import { findLesson } from "../../lessons/find-lesson.ts";
import { readDecisions } from "../../lessons/journal.ts";
import type { Decisions } from "../../lessons/journal-fold.ts";
import type { Lesson } from "../../lessons/lesson.ts";
import { lessonHistory } from "../../lessons/versions.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";

interface ExportFlags {
  all?: boolean;
  ids?: string;
  dryRun?: boolean;
  json?: boolean;
}

export function registerSharing(lessons: Command, context: Context): void {
  lessons
    .command("export")
    .description("write lessons into an instruction file, or print them as JSON for import")
    .argument("[target]", "agents, claude, claude-local, cursor, or a Markdown file")
    .option("--all", "triggered lessons too, not only protocols")
    .option("--ids <a,b>", "exactly these lessons")
    .option("--dry-run", "print the file as it would be, and write nothing")
    .option("--json", "print the active lessons as JSON, for import")
    .action(async (target: string | undefined, flags: ExportFlags) => {
      const decisions = readDecisions(context.store);
      const all = decisions.lessons;
      const chosen =
        flags.ids === undefined
          ? undefined
          : [...new Set(flags.ids.split(",").map((id) => activeLesson(all, id.trim())))];
      if (Boolean(target) === Boolean(flags.json)) {
        throw new UsageError("give either a target or --json.\nFor example: toldyou lessons export AGENTS.md");
      }
      if (target) await exportTo(target, decisions, { ...flags, chosen }, context);
      else context.printJson(jsonExport(chosen ?? all.filter(({ status }) => status === "active")));
    });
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
  const plan = planExport(decisions.lessons, {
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
  const evidence = await evidenceFor(plan.written, context);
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
