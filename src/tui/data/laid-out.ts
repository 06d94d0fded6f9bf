import type { Audit } from "../../audit/audit.ts";
import { answersOf, ROOMS } from "../../reports/layout/answers.ts";
import { coverage, scope } from "../../reports/layout/scope.ts";
import { sectionsOf } from "../../reports/layout/sections.ts";
import { weeksInARow } from "../../reports/layout/weekly.ts";

const MAX_CHART_WEEKS = 156;

/** The audit in the words and tables of the printed one. The candidates have a screen of their own. */
export function laidOut(audit: Audit) {
  return {
    prompts: audit.totals.prompts.count,
    coverage: coverage(audit),
    answers: ROOMS.map((room) => answersOf(audit, room)),
    weeks: weeksInARow(audit.weeks, MAX_CHART_WEEKS).map(({ group }) => group),
    sections: sectionsOf({ ...audit, candidates: [] }),
    scope: scope(audit),
  };
}
