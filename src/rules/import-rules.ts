import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { directivesIn } from "../effect/directives.ts";
import type { Host } from "../home/home.ts";
import { givenFile, instructionFiles } from "../lessons/files/instruction-files.ts";
import { rulesOf, type WrittenRule } from "../lessons/files/written-rules.ts";
import type { Decisions } from "../lessons/journal.ts";
import type { Rule } from "../lessons/lesson.ts";
import { UserError } from "../text/user-error.ts";
import { draftLesson } from "./draft-lesson.ts";
import { placesOf } from "./places.ts";
import { deriveTest } from "./tests/derive-test.ts";

/**
 * The rules of an instruction file as lessons to import, and the lines that only describe. A project's own file
 * gives lessons for that project.
 */
export function lessonsOfFile(
  file: string,
  host: Host,
  { tests }: Pick<Decisions, "tests">,
): { lessons: Rule[]; describing: WrittenRule[] } {
  const known = instructionFiles([], placesOf({ ...host, cwd: dirname(file) })).find(
    (one) => realpathSync(one.file) === realpathSync(file),
  );
  const source = known ?? givenFile(file);
  if (source.fault)
    throw new UserError(`${file} was not read: ${source.fault}.\nSave it as UTF-8, or import it in parts.`);
  const lessons: Rule[] = [];
  const describing: WrittenRule[] = [];
  for (const rule of rulesOf([{ ...source, projects: source.top ? [source.top] : [] }])) {
    const { test, reading, guessed } = deriveTest(rule);
    const orders = test || reading.ordersUnnamed || reading.wanted.length > 0 || directivesIn(rule.text).length > 0;
    if (orders) lessons.push(draftLesson(rule, tests.get(rule.id) ?? (guessed ? undefined : test)));
    else describing.push(rule);
  }
  return { lessons, describing };
}
