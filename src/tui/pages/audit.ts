import { partition } from "es-toolkit";
import { promptsIn } from "../../audit/selector.ts";
import type { Cell, Section, Table } from "../../reports/layout/table.ts";
import { TREND_LEGEND } from "../../reports/terminal/sparkline.ts";
import { fitWords } from "../../text/fit.ts";
import type { laidOut } from "../data/laid-out.ts";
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

// The demo's lessons are not the person's, and need no hooks.
const askAudit = ({ ask, state }: Scene) => ask("audit", { filter: state.filter, isDemo: Boolean(state.throwAway) });

export function auditPage(scene: Scene): Page {
  const { state, width } = scene;
  const { filter, period } = state;
  const title = [period, filter.project ?? "all projects", filter.agent ?? "all agents", filter.model ?? []]
    .flat()
    .join(" · ");
  const asked = askAudit(scene);
  if (!asked.value) return pending(title, width, asked);
  const { prompts, coverage, weeks } = asked.value;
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
  const { answers, themes, others } = stillParts(scene, asked.value);
  const rows = [...answers];
  /** A part whose headings would end the first screen starts below it. */
  function add(part: (firstRow: number) => Row[]) {
    const [start, drawn] = [rows.length, part(rows.length)];
    const headings = drawn.findIndex((row) => row !== BLANK && !row.heading);
    while (rows.length < scene.height - 1 && rows.length + headings >= scene.height) rows.push(BLANK);
    rows.push(...(rows.length === start ? drawn : part(rows.length)));
  }
  for (const one of themes) add(() => one);
  add((firstRow) => trendChart(scene, weeks, firstRow));
  for (const one of others) add(() => one);
  const status = `${coverage}. Enter opens a figure, and / finds a prompt.`;
  return { title, rows, status, onSearch: [promptSearchRow(scene)] };
}

let latest: { inputs: unknown[]; parts: { answers: Row[]; themes: Row[][]; others: Row[][] } } | undefined;

/** All that does not follow the cursor. It is slow to wrap, and is needed for each key, also in the lists that it opens. */
function stillParts(scene: Scene, audit: ReturnType<typeof laidOut>) {
  const { state, view, width, height } = scene;
  const inputs = [audit, width, height, view.search, state.queue, state.decisions, state.stamps];
  if (latest?.inputs.every((input, at) => input === inputs[at])) return latest.parts;
  const [themes = [], others = []] = partition(audit.sections, ({ id }) => id === "themes").map((sections) =>
    sections.map((one) => sectionRows(scene, one)),
  );
  const scope = audit.scope.flatMap((sentence) => sentenceRows(scene, sentence));
  const answers = answerRows(scene, audit.answers);
  latest = { inputs, parts: { answers, themes, others: [...others, section("What was read", scope)] } };
  return latest.parts;
}

/** The audit quotes few prompts, and the one that a person looks for is seldom among them. */
function promptSearchRow({ state, view: { search } }: Scene): Row {
  const source = { selector: promptsIn(state.filter) };
  return {
    spans: [span(`Your prompts that say “${search}”…`, "accent")],
    action: open({ name: "moments", title: "Prompts", source, asOf: state.stamps, search }),
  };
}

function sectionRows(scene: Scene, { id, title, note, tables, sentences = [] }: Section): Row[] {
  const tableRows = (table: Table): Row[] => {
    const rows = matchingRows(table, scene.view.search);
    const { header, rowOf, hasTrend } = tableLayout(scene, { ...table, rows: rows.slice(0, MAX_TABLE_ROWS) });
    const withQuotes = (row: Cell[]) => [
      rowOf(row),
      ...(row[0]?.quotes ?? []).map((quote) => ({
        spans: [dim(`  “${fitWords(quote, scene.width - QUOTE_MARGIN)}”`)],
      })),
    ];
    const action = open({ name: "table", section: id, table: table.columns[0]?.title ?? "" });
    const rest = rows.length > MAX_TABLE_ROWS ? [{ spans: [span(`all ${rows.length}…`, "accent")], action }] : [];
    const legend = hasTrend ? [{ spans: [dim(TREND_LEGEND)] }] : [];
    return [BLANK, header, ...rows.slice(0, MAX_TABLE_ROWS).flatMap(withQuotes), ...rest, ...legend];
  };
  return section(
    title,
    [...tables.flatMap(tableRows).slice(1), ...sentences.flatMap((one) => sentenceRows(scene, one))],
    note,
  );
}

/** One of the audit's tables, whole. */
export function tablePage(scene: Scene, place: Place & { name: "table" }): Page {
  const { view, width } = scene;
  const asked = askAudit(scene);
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
