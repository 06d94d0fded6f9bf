import type { Cell, Table } from "../../../reports/layout/table.ts";
import { sparkline } from "../../../reports/terminal/sparkline.ts";
import type { Row } from "../../lines/rows.ts";
import { cell, dim, span } from "../../lines/span.ts";
import { flattened } from "../moment-row.ts";
import type { Scene } from "../page.ts";
import { spanOf } from "./cells.ts";

const MIN_NAME_CELLS = 30;
const MAX_NAME_CELLS = 70;

const textOf = (one: Cell | undefined) => (one?.trend ? sparkline(one.trend) : (one?.text ?? ""));

/** Fits a table's columns to the pane. The first takes the room that the others leave. */
export function tableLayout(scene: Scene, { columns, rows }: Table) {
  const sized = columns
    .map((column, index) => {
      const longest = rows.reduce((most, row) => Math.max(most, textOf(row[index]).length), column.title.length);
      return { ...column, index, cells: longest + 2 };
    })
    // An id is for typing into a command, and here a key does that.
    .filter(({ index, title }) => index > 0 && title !== "id");
  const roomBeside = (shown: typeof sized) => shown.reduce((room, { cells }) => room - cells, scene.width);
  const shown = roomBeside(sized) >= MIN_NAME_CELLS ? sized : sized.filter(({ minor }) => !minor);
  const room = Math.min(MAX_NAME_CELLS, roomBeside(shown));

  function rowOf(row: Cell[]): Row {
    const name = flattened(textOf(row[0]));
    const figures = shown.flatMap(({ index, cells, left }) => {
      const text = ` ${textOf(row[index])} `;
      const parts = [span(" ".repeat(cells - text.length)), spanOf(scene, { ...row[index], text })];
      return left ? parts.reverse() : parts;
    });
    return { spans: [...cell([span(name)], room), ...figures] };
  }

  const titles = rowOf(columns.map(({ title }) => ({ text: title })));
  return { header: { spans: titles.spans.map(({ text }) => dim(text)), heading: true }, rowOf };
}
