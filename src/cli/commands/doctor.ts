import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Check } from "../../setup/doctor/check.ts";
import { examine } from "../../setup/doctor/doctor.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { realMachine } from "../../setup/schedule/scheduler.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import type { Register } from "../context.ts";

const COLOURS = { ok: chalk.green, warning: chalk.magenta, error: chalk.red };
const STATUS_COLUMNS = 9;
const AREA_COLUMNS = 11;
const INDENT = " ".repeat(STATUS_COLUMNS + AREA_COLUMNS);

export const register: Register = (program, { host, store, columns, print, printJson, note }) => {
  program
    .command("doctor")
    .description("check the sources, the store, the hooks and the schedule")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const checks = await examine({ host, store, program: thisProgram() }, realMachine(host, store), { onWait: note });
      if (json) printJson(checks);
      else print(checks.map((check) => checkText(check, columns)).join("\n"));
      if (checks.some(({ status }) => status === "error")) process.exitCode = 1;
    });
};

function checkText(check: Check, columns: number): string {
  const paragraphs = [
    oneLine(check.message),
    ...(check.status === "ok" ? [] : [chalk.bold(`→ ${oneLine(check.remedy)}`)]),
  ];
  const body = wrapAnsi(paragraphs.join("\n"), Math.max(30, columns - INDENT.length)).replaceAll("\n", `\n${INDENT}`);
  return COLOURS[check.status](check.status.padEnd(STATUS_COLUMNS)) + check.area.padEnd(AREA_COLUMNS) + body;
}
