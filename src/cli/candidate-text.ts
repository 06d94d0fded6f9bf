import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Candidate } from "../mining/candidate.ts";
import { describeCost } from "../mining/mistakes/cost.ts";
import { KIND_TEXTS } from "../queue/kind-text.ts";
import { day } from "../text/day.ts";
import { plural } from "../text/plural.ts";
import { oneLine } from "../text/terminal-safe.ts";

const INDENT = " ".repeat(10);

export function candidateFacts({
  kind,
  evidence,
  families,
  scope,
  agents,
  cost,
  needsFix,
  command,
  check,
}: Candidate): string {
  const where = [scope ?? "all projects", ...agents].join(", ");
  const last = evidence.at(-1)?.at;
  const count = `${plural(evidence.length, "time")} in ${plural(families, "conversation")}`;
  const facts = [
    command ? `command ${command.name}` : KIND_TEXTS[kind],
    count,
    cost && describeCost(cost),
    where,
    last && `last ${day(last)}`,
  ];
  return oneLine([...facts, needsFix && "needs a fix from you", check && "can be a check"].filter(Boolean).join(" · "));
}

export function candidateEntry(candidate: Candidate, columns: number, isNew = false): string {
  const wrap = (text: string) =>
    wrapAnsi(text, Math.max(20, columns - INDENT.length), { hard: true }).replaceAll("\n", `\n${INDENT}`);
  const facts = chalk.dim(wrap(candidateFacts(candidate)));
  return `${chalk.cyan(candidate.id.padEnd(INDENT.length))}${wrap(oneLine(candidate.summary))}\n${isNew ? chalk.yellow("new".padEnd(INDENT.length)) : INDENT}${facts}`;
}
