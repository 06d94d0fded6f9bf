import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Audit } from "../../audit/audit.ts";
import { auditLines } from "../../audit/terminal/lines.ts";

const NEXT_COMMANDS = `toldyou prompts --pushback, --repeat, --phrase TEXT or --request ID
toldyou audit --list rejected, blocked, skills, lookups or automated
toldyou review                   turn candidates into lessons
toldyou audit --all              every row
toldyou audit --out audit.html   a report with charts`;

export function auditText(audit: Audit, columns: number, { all = false, throwAway = false }): string {
  const lines = auditLines(audit, columns, { all }).map(({ text }) => text);
  if (throwAway || audit.totals.prompts.count === 0) return lines.join("\n");
  const commands = wrapAnsi(NEXT_COMMANDS, columns - 2, { hard: true }).split("\n");
  return [...lines, "", chalk.bold("Open a figure, or go on"), ...commands.map((line) => `  ${chalk.dim(line)}`)].join(
    "\n",
  );
}
