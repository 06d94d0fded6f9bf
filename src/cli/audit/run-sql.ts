import { extname } from "node:path";
import { makeLiveViews } from "../../audit/sql/live-views.ts";
import { type Selected, selectParquet, selectRows } from "../../audit/sql/run-select.ts";
import type { History } from "../../history/history.ts";
import { readHistory } from "../../scan/derive/current.ts";
import { plural } from "../../text/plural.ts";
import { terminalSafeJson } from "../../text/terminal-safe.ts";
import { UsageError } from "../../text/user-error.ts";
import type { Context } from "../context.ts";
import { outFile, writeOut } from "./out-file.ts";

const ROWS_IN_A_TABLE = 1000;

export async function printSelect(context: Context, query: string, json: boolean): Promise<void> {
  const selected = await read(context, query, (history) =>
    selectRows(history, query, json ? undefined : ROWS_IN_A_TABLE),
  );
  if (json) return context.printJson(objectsOf(selected));
  const { rowsText } = await import("./rows-text.ts");
  context.print(rowsText(selected, context.interactive ? context.columns : Number.POSITIVE_INFINITY));
}

export async function exportSelect(context: Context, query: string, out: string): Promise<void> {
  const path = outFile(out, context.host.cwd, context.store);
  const { content, rows } = await exported(context, query, extname(out).toLowerCase());
  writeOut(path, content);
  context.note(`Wrote ${plural(rows, "row")} to ${path}.`);
}

async function exported(context: Context, query: string, extension: string) {
  if (extension === ".parquet") return read(context, query, (history) => selectParquet(history, query));
  if (extension !== ".csv" && extension !== ".json") {
    throw new UsageError("--out needs a name that ends in .parquet, .csv or .json.\nWrite it like --out prompts.csv.");
  }
  const selected = await read(context, query, (history) => selectRows(history, query));
  const { csvLines } = await import("../../reports/formats/spreadsheet.ts");
  const text =
    extension === ".csv"
      ? csvLines([selected.columns, ...selected.rows])
      : `${terminalSafeJson(objectsOf(selected))}\n`;
  return { content: text, rows: selected.rows.length };
}

function read<Result>(context: Context, query: string, work: (history: History) => Promise<Result>): Promise<Result> {
  async function withViews(history: History): Promise<Result> {
    await makeLiveViews(history, context, query);
    return work(history);
  }
  return readHistory(context.store, withViews, { onWait: context.note });
}

function objectsOf({ columns, rows }: Selected) {
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));
}
