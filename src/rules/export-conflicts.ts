import { basename } from "node:path";
import type { Host } from "../home/home.ts";
import type { ExportPlan } from "../lessons/files/export.ts";
import { givenFile, instructionFiles } from "../lessons/files/instruction-files.ts";
import { statementsOf } from "../lessons/files/statements.ts";
import { rulesOf } from "../lessons/files/written-rules.ts";
import { placesOf } from "./places.ts";
import { relate } from "./relations.ts";
import { deriveTest } from "./tests/derive-test.ts";

/** Where the lessons of an export contradict its file, another that an agent gets with it, or one another. */
export function exportConflicts(
  { file, text, written }: ExportPlan,
  host: Pick<Host, "cwd" | "env" | "userHome">,
): string[] {
  const beside = instructionFiles([], placesOf(host)).filter((other) => other.always && other.file !== file);
  const rules = rulesOf([{ ...givenFile(file), statements: statementsOf(text) }, ...beside]);
  const claims = [
    ...written.map(({ id, solution, summary }) => ({ id, text: solution, under: [], name: summary, isLesson: true })),
    ...rules.map((rule) => ({ ...rule, name: `${basename(rule.file)}:${rule.line}`, isLesson: false })),
  ].map((claim) => ({ ...claim, derived: deriveTest(claim) }));
  return relate(claims, (one, other) => one.isLesson && !other.isLesson)
    .filter(({ kind }) => kind === "contradicts")
    .map(({ one, other }) => `${other.name} seems to say the opposite of: ${one.name}`);
}
