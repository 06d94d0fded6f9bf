import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Audit } from "../../audit/audit.ts";
import { auditLines } from "../../reports/terminal/lines.ts";

const NEXT_COMMANDS = `toldyou prompts --theme ID      or --request ID, --pushback, --phrase TEXT
toldyou audit --list rejected   or blocked, skills, lookups, automated
toldyou audit --all             every row; --out audit.html draws charts
toldyou review                  accept, edit or hide the drafted lessons`;

export function auditText(audit: Audit, columns: number, { all = false, throwAway = false, shared = false }): string {
  const lines = auditLines(audit, columns, { all, shared });
  if (throwAway || shared || audit.totals.prompts.count === 0) return lines.join("\n");
  const commands = wrapAnsi(NEXT_COMMANDS, columns - 2, { hard: true }).split("\n");
  return [...lines, "", chalk.bold("Open a figure, or go on"), ...commands.map((line) => `  ${chalk.dim(line)}`)].join(
    "\n",
  );
}
