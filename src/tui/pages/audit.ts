import { partition } from "es-toolkit";
import type { Cell, Section, Table } from "../../reports/layout/table.ts";
import { fit } from "../../text/fit.ts";
import { BLANK, matches, open, type Row, section } from "../lines/rows.ts";
import { dim, span } from "../lines/span.ts";
import type { Place } from "../state/state.ts";
import { answerRows } from "./audit-answers.ts";
import { sentenceRows } from "./audit-cells.ts";
import { trendChart } from "./audit-chart.ts";
import { tableLayout } from "./audit-table.ts";
import { lazyRows, message, noMatch, type Page, pending, type Scene } from "./page.ts";

const MAX_TABLE_ROWS = 6;
const QUOTE_MARGIN = 4;

export function auditPage(scene: Scene): Page {
  const { state, ask, width } = scene;
  const { filter, period } = state;
  const title = [period, filter.project ?? "all projects", filter.agent ?? "all agents", filter.model ?? []]
    .flat()
    .join(" · ");
  const asked = ask("audit", filter);
  if (!asked.value) return pending(title, width, asked);
  const { prompts, coverage, answers, weeks, sections, scope } = asked.value;
  if (prompts === 0) {
    return Object.values(filter).some(Boolean)
      ? message(
          title,
          width,
          "No prompt matches these filters.",
          "Press t for the period, p for the project, a for the agent, or m for the model.",
        )
      : message(
          title,
          width,
          "The history holds no prompt yet.",
          "Run `toldyou scan`, or `toldyou demo` to see an example.",
        );
  }
  const [themes, others] = partition(sections, ({ id }) => id === "themes");
  const opening = [...answerRows(scene, answers), ...themes.flatMap((one) => sectionRows(scene, one))];
  const rows = [
    ...opening,
    ...trendChart(scene, weeks, opening.length),
    ...others.flatMap((one) => sectionRows(scene, one)),
    ...section(
      "What was read",
      scope.flatMap((sentence) => sentenceRows(scene, sentence)),
    ),
  ];
  return { title, rows, status: `${coverage}. Enter on a figure lists what it counts.` };
}

function sectionRows(scene: Scene, { id, title, note, tables, sentences = [] }: Section): Row[] {
  const tableRows = (table: Table): Row[] => {
    const rows = matchingRows(table, scene.view.search);
    const { header, rowOf } = tableLayout(scene, { ...table, rows: rows.slice(0, MAX_TABLE_ROWS) });
    const withQuotes = (row: Cell[]) => [
      rowOf(row),
      ...(row[0]?.quotes ?? []).map((quote) => ({ spans: [dim(`  “${fit(quote, scene.width - QUOTE_MARGIN)}”`)] })),
    ];
    const action = open({ name: "table", section: id, table: table.columns[0]?.title ?? "" });
    const rest = rows.length > MAX_TABLE_ROWS ? [{ spans: [span(`all ${rows.length}…`, "accent")], action }] : [];
    return [BLANK, header, ...rows.slice(0, MAX_TABLE_ROWS).flatMap(withQuotes), ...rest];
  };
  return section(
    title,
    [...tables.flatMap(tableRows).slice(1), ...sentences.flatMap((one) => sentenceRows(scene, one))],
    note,
  );
}

/** One of the audit's tables, whole. */
export function tablePage(scene: Scene, place: Place & { name: "table" }): Page {
  const { state, view, ask, width } = scene;
  const asked = ask("audit", state.filter);
  if (!asked.value) return pending(place.table, width, asked);
  const { title = "", tables = [] } = asked.value.sections.find(({ id }) => id === place.section) ?? {};
  const table = tables.find(({ columns }) => columns[0]?.title === place.table);
  const rows = table ? matchingRows(table, view.search) : [];
  if (!table || rows.length === 0) return noMatch(title, scene);
  const { header, rowOf } = tableLayout(scene, table);
  return { title, pinned: [header], rows: lazyRows(rows, rowOf), isList: true };
}

function matchingRows({ rows }: Table, search: string) {
  return rows.filter(([name]) => matches(search, name?.text ?? ""));
}
