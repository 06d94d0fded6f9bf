import chalk from "chalk";
import wrapAnsi from "wrap-ansi";
import type { Audit } from "../../audit/audit.ts";
import { MIN_PROMPTS_DRAWN } from "../../audit/groups.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import { type Answer, answersOf } from "../layout/answers.ts";
import { coverage, scope } from "../layout/scope.ts";
import { sectionsOf } from "../layout/sections.ts";
import { type Cell, type Section, withoutIds } from "../layout/table.ts";
import { weeksInARow } from "../layout/weekly.ts";
import { sparkline, TREND_LEGEND } from "./sparkline.ts";
import { drawsTrend, tableLines } from "./table-lines.ts";

const MAX_COLUMNS = 110;
const MAX_WEEKS_DRAWN = 52;

/** The audit for a terminal. Without `all`, each table shows its first few rows. `shared` leaves out ids. */
export function auditLines(audit: Audit, terminalColumns: number, { all = false, shared = false } = {}): string[] {
  const columns = Math.min(terminalColumns, MAX_COLUMNS);
  return [
    ...titleLines("toldyou audit", coverage(audit), columns),
    ...scope(audit).flatMap((sentence) => sentenceLines(sentence, columns, { quiet: true })),
    ...answersOf(audit).flatMap((answer) => answerLines(answer, columns, shared)),
    ...sectionsOf(audit).flatMap((section) => {
      const chart = section.id === "pushback" ? weeklyLines(audit, columns) : [];
      return sectionLines(shared ? withoutIds(section) : section, chart, columns, all);
    }),
  ];
}

function answerLines({ question, sentences, steps = [] }: Answer, columns: number, shared: boolean): string[] {
  return [
    "",
    ...titleLines(question, undefined, columns),
    ...sentences.flatMap((sentence) => sentenceLines(sentence, columns, { bullet: "  " })),
    ...steps.flatMap(({ cells, command }, index) => [
      ...sentenceLines(cells, columns, { bullet: `  ${index + 1}. ` }),
      ...(shared ? [] : sentenceLines([{ text: command }], columns, { bullet: "     ", quiet: true })),
    ]),
  ];
}

function sectionLines(
  { title, note, tables, sentences = [] }: Section,
  chart: string[],
  columns: number,
  all: boolean,
) {
  const shown = tables
    .map((table) => {
      const rows = all ? table.rows : table.rows.slice(0, table.brief);
      const [first, ...others] = table.columns;
      const cut = rows.length < table.rows.length ? ` (${rows.length} of ${table.rows.length})` : "";
      return { ...table, rows, columns: [{ title: `${first?.title}${cut}` }, ...others] };
    })
    .filter(({ rows }) => rows.length > 0);
  if (shown.length + sentences.length === 0) return [];
  return [
    "",
    ...titleLines(title, note, columns),
    ...chart,
    ...shown.flatMap((table) => tableLines(table, shown, columns)),
    ...(shown.some((table) => drawsTrend(table, shown, columns))
      ? sentenceLines([{ text: TREND_LEGEND }], columns, { bullet: "  ", quiet: true })
      : []),
    ...sentences.flatMap((sentence) => sentenceLines(sentence, columns, { bullet: "  " })),
  ];
}

function titleLines(title: string, note: string | undefined, columns: number): string[] {
  const text = note ? `${chalk.bold(title)}  ${chalk.dim(oneLine(note))}` : chalk.bold(title);
  return wrapped(text, columns);
}

function weeklyLines({ weeks }: Audit, columns: number): string[] {
  const row = weeksInARow(weeks, Math.min(MAX_WEEKS_DRAWN, Math.floor(columns / 2)));
  const rates = row.map(({ group }) =>
    group && group.prompts.count >= MIN_PROMPTS_DRAWN ? group.pushback.per100 : null,
  );
  if (rates.filter((rate) => rate !== null).length < 2) return [];
  const caption = fit(
    `pushback in each of ${plural(row.length, "week")} from ${row[0]?.monday}`,
    columns - row.length - 4,
  );
  return [`  ${chalk.cyan(sparkline(rates))}  ${chalk.dim(caption)}`];
}

function sentenceLines(cells: Cell[], columns: number, { bullet = "", quiet = false }): string[] {
  const parts = cells.map(({ text, figure }) => {
    const safe = terminalSafe(text).replace(/\s+/g, " ");
    if (quiet) return chalk.dim(safe);
    return figure ? chalk.bold(safe) : safe;
  });
  return wrapped(parts.join(""), columns - bullet.length).map(
    (line, index) => (index === 0 ? bullet : " ".repeat(bullet.length)) + line,
  );
}

function wrapped(text: string, columns: number): string[] {
  return wrapAnsi(text, Math.max(1, columns), { hard: true }).split("\n");
}
