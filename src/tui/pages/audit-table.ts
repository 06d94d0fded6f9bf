import type { Cell, Table } from "../../reports/layout/table.ts";
import { cellText, columnNeeds, hasTrendIn } from "../../reports/terminal/table-lines.ts";
import { widthOf } from "../../text/cells.ts";
import { fitWords } from "../../text/fit.ts";
import { COLUMN_GAP, fitColumns } from "../../text/plain-table.ts";
import type { Row } from "../lines/rows.ts";
import { cell, dim, span } from "../lines/span.ts";
import { spanOf } from "./audit-cells.ts";
import { flattened } from "./moment-row.ts";
import type { Scene } from "./page.ts";

const WANTED_NAME_CELLS = 30;
const USUAL_NAME_CELLS = 70;

const textOf = (one: Cell | undefined) => (one ? cellText(one) : "");

/** Fits a table's columns to the pane. The first takes the room that the others leave. */
export function tableLayout(scene: Scene, table: Table) {
  const { columns } = table;
  const needs = columnNeeds(table, [table], scene.width).map((need, index) => {
    if (index === 0) return { ...need, width: Math.max(USUAL_NAME_CELLS, need.width), wanted: WANTED_NAME_CELLS };
    // An id is for typing into a command, and here a key does that.
    return columns[index]?.title === "id" ? { width: 0 } : need;
  });
  const [room = 0, ...widths] = fitColumns(needs, scene.width);
  const shown = widths.flatMap((width, at) =>
    width > 0 ? { index: at + 1, cells: width + COLUMN_GAP.length, left: columns[at + 1]?.left } : [],
  );

  function rowOf(row: Cell[]): Row {
    const name = fitWords(flattened(textOf(row[0])), room);
    const figures = shown.flatMap(({ index, cells, left }) => {
      const text = ` ${textOf(row[index])} `;
      const parts = [span(" ".repeat(Math.max(0, cells - widthOf(text)))), spanOf(scene, { ...row[index], text })];
      return left ? parts.reverse() : parts;
    });
    return { spans: [...cell([span(name)], room), ...figures] };
  }

  const titles = rowOf(columns.map(({ title }) => ({ text: title })));
  return {
    header: { spans: titles.spans.map(({ text }) => dim(text)), heading: true },
    rowOf,
    hasTrend: hasTrendIn(table, shown),
  };
}
