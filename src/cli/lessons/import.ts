import { resolve } from "node:path";
import type { Command } from "commander";
import { type ImportReport, importLessons } from "../../lessons/exchange.ts";
import { readDecisions } from "../../lessons/journal.ts";
import { shownId } from "../../lessons/lesson.ts";
import { fit } from "../../text/fit.ts";
import { parseJson } from "../../text/parse-json.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { UsageError, UserError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { readInput } from "./read-json.ts";
import { warnAbout } from "./warnings.ts";

const NOTE_COLUMNS = 100;
const INSTRUCTION_FILE = /\.(?:mdc?|markdown|cursorrules)$/i;

export function registerImport(lessons: Command, context: Context): void {
  lessons
    .command("import")
    .description("check and add the lessons of a JSON export, or the rules of an instruction file")
    .argument("[file]", "the export, or a file such as CLAUDE.md; stdin by default")
    .option("--anyway", "also those that seem to repeat a lesson in other words")
    .option("--json", "print the outcome as JSON")
    .action(async (name: string | undefined, flags: { anyway?: boolean; json?: boolean }) => {
      const file = name && name !== "-" ? resolve(context.host.cwd, name) : undefined;
      if (!file && process.stdin.isTTY) throw new UsageError("no export was given.\nName its file, or pipe it in.");
      const text = await readInput(file);
      const isRules = file && INSTRUCTION_FILE.test(file);
      const offered = isRules ? await rulesIn(file, context) : parseJson(text, file ?? "stdin");
      const report = importLessons(context.store, offered, context.host, flags);
      if (flags.json) context.printJson(report);
      else context.print(renderImport(report));
      const decisions = readDecisions(context.store);
      const imported = new Set(report.imported.map(({ id }) => id));
      warnAbout(
        decisions.lessons.filter(({ id }) => imported.has(id)),
        decisions,
        context,
      );
      // Importing the same file again is no failure.
      const lost = report.refused.filter(({ copy }) => !copy);
      if (lost.length === 0) return;
      const remedy = lost.some(({ similar }) => similar)
        ? "If a repeat is really another rule, import again with --anyway."
        : "Correct the file and import it again.";
      throw new UserError(
        `${plural(lost.length, "lesson")} refused; the first because ${lost[0]?.reasons[0]}.\n${remedy}`,
      );
    });
}

async function rulesIn(file: string, { host, store, note }: Context): Promise<unknown[]> {
  const { lessonsOfFile } = await import("../../rules/import-rules.ts");
  const { lessons, describing } = lessonsOfFile(file, host, readDecisions(store));
  for (const { line, text } of describing)
    note(fit(`Left out line ${line}, which gives no order: ${text}`, NOTE_COLUMNS));
  return lessons;
}

function renderImport({ imported, refused: leftOut, retired }: ImportReport): string {
  const refused = leftOut.filter(({ copy }) => !copy);
  const known = leftOut.length - refused.length;
  if (known > 0 && imported.length + refused.length + retired.length === 0) {
    return `Nothing new: you already have ${known === 1 ? "this lesson" : `all ${known} lessons`}.`;
  }
  const counts = [
    `${plural(imported.length, "lesson")} imported`,
    ...(known > 0 ? [`${known} already there`] : []),
    `${refused.length} refused.`,
  ];
  const lines = [
    ...imported.map(
      (lesson) => `Imported ${shownId(lesson)}${lesson.lowered ? ", as advice only" : ""}: ${lesson.summary}`,
    ),
    ...retired.map(({ position, summary }) => `Left out "${summary ?? `lesson ${position}`}": it is marked as retired`),
    ...refused.map(
      ({ position, summary, reasons }) => `Refused "${summary ?? `lesson ${position}`}": ${reasons.join("; ")}`,
    ),
  ];
  return [...lines.map(oneLine), counts.join(", ")].join("\n");
}
