import { basename } from "node:path";
import { plural } from "../text/plural.ts";
import type { ExportPlan } from "./export.ts";
import { inertMarkdown } from "./export-block.ts";
import type { Lesson } from "./lesson.ts";

export interface EvidenceCount {
  occurrences: number;
  families: number;
}

/** The description of a pull request for an export. It gives counts, and quotes no transcript. */
export function proposal({ file, written, removed }: ExportPlan, evidence: Map<string, EvidenceCount>): string {
  const sections = written.map((lesson) =>
    [
      `### ${inertMarkdown(lesson.summary)}`,
      `- Rule: ${inertMarkdown(lesson.solution)}`,
      `- Why: ${inertMarkdown(lesson.problem)}`,
      `- Evidence: ${describeEvidence(lesson, evidence.get(lesson.id))}`,
    ].join("\n"),
  );
  const retired = removed.map(({ summary }) => `- ${inertMarkdown(summary)}`);
  return [
    `## ${plural(written.length, "lesson")} for coding agents in ${basename(file)}`,
    ...sections,
    ...(retired.length > 0 ? [["### Retired", ...retired].join("\n")] : []),
  ].join("\n\n");
}

function describeEvidence({ origin }: Lesson, count: EvidenceCount | undefined): string {
  if (!count) return `none in my history; it was ${origin === "manual" ? "written by hand" : origin}.`;
  return `came up ${plural(count.occurrences, "time")}, in ${plural(count.families, "separate conversation")}.`;
}
