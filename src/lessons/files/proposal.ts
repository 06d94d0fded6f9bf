import { basename } from "node:path";
import { plural } from "../../text/plural.ts";
import type { Lesson } from "../lesson.ts";
import type { ExportPlan } from "./export.ts";
import { ruleMarkdown, sharedMarkdown } from "./rule-text.ts";

export interface EvidenceCount {
  occurrences: number;
  families: number;
}

/** The description of a pull request for an export. It gives counts, and quotes no transcript. */
export function proposal({ file, written, removed }: ExportPlan, evidence: Map<string, EvidenceCount>): string {
  const sections = written.map((lesson) =>
    [
      `### ${ruleMarkdown(lesson)}`,
      `- Why: ${reasonFor(lesson)}`,
      `- Evidence: ${describeEvidence(lesson, evidence.get(lesson.id))}`,
    ].join("\n"),
  );
  const retired = removed.map((lesson) => `- ${sharedMarkdown(lesson, lesson.summary)}`);
  return [
    `## ${plural(written.length, "lesson")} for coding agents in ${basename(file)}`,
    ...sections,
    ...(retired.length > 0 ? [["### Retired", ...retired].join("\n")] : []),
  ].join("\n\n");
}

/** A mined lesson's problem quotes prompts and errors from any of the person's projects, and so may an imported one's. */
function reasonFor(lesson: Lesson): string {
  const { origin, problem, bases } = lesson;
  if (origin === "manual" || (origin === "imported" && !/[“`]/.test(problem))) return sharedMarkdown(lesson, problem);
  return bases[0]?.kind === "instruction" || bases[0]?.kind === "stated"
    ? "I had to tell the agent so."
    : "It went wrong in earlier sessions.";
}

function describeEvidence({ origin }: Lesson, count: EvidenceCount | undefined): string {
  if (!count) return `none in my history; it was ${origin === "manual" ? "written by hand" : origin}.`;
  return `came up ${plural(count.occurrences, "time")}, in ${plural(count.families, "separate conversation")}.`;
}
