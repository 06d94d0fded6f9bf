import chalk from "chalk";
import type { Listed } from "../../audit/list-figure.ts";
import { shownId } from "../../lessons/lesson.ts";
import { day } from "../../text/day.ts";
import { fitWords } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import type { Context } from "../context.ts";

const SHOWN_BY_DEFAULT = 40;
const LABEL_COLUMNS = 12;

export interface ListFlags {
  limit?: number;
  json?: boolean;
}

/** The latest of a list that is oldest first. JSON is complete unless a limit is given. */
export function printList<Item>(
  context: Context,
  items: Item[],
  listed: (item: Item) => Listed,
  noun: string,
  { limit, json }: ListFlags,
): void {
  const shown = items.slice(-(limit ?? (json ? items.length : SHOWN_BY_DEFAULT)));
  if (json) context.printJson(shown);
  else if (shown.length === 0) context.print(`No ${noun} matches.`);
  else {
    const more = items.length > shown.length ? ` The latest ${shown.length} are shown; --limit shows more.` : "";
    const rows = shown.map(listed);
    const legend = rows.some(({ label }) => label.endsWith("+")) ? " A + marks a repeat." : "";
    context.print(rows.map((row) => line(row, context.columns)).join("\n"));
    context.print(chalk.dim(`\n${plural(items.length, noun)}.${more}\nOpen one with \`toldyou show ID\`.${legend}`));
  }
}

function line({ id, at, label, text }: Listed, columns: number): string {
  const start = `${shownId({ id })}  ${day(at)}  `;
  return (
    chalk.dim(start) +
    chalk.magenta(label.padEnd(LABEL_COLUMNS)) +
    fitWords(text, columns - start.length - LABEL_COLUMNS)
  );
}
