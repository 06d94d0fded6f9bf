import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  DuckDBDecimalValue,
  DuckDBTimestampTZValue,
  type DuckDBValueConverter,
  type Json,
  JsonDuckDBValueConverter,
} from "@duckdb/node-api";
import { sqlString } from "../../history/connect.ts";
import type { History } from "../../history/history.ts";
import { messageOf, UserError } from "../../text/user-error.ts";
import { checkSelect } from "./check-select.ts";

export interface Selected {
  columns: string[];
  rows: Json[][];
  /** There are further rows. */
  cut: boolean;
}

/** Numbers stay numbers unless that would change them, and times are ISO text. */
const toJson: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  if (value instanceof DuckDBDecimalValue) return value.toDouble();
  if (value instanceof DuckDBTimestampTZValue && value.isFinite) return new Date(Number(value.micros / 1000n)).toJSON();
  return JsonDuckDBValueConverter(value, type, converter);
};

export function selectRows(history: History, query: string, most = Number.POSITIVE_INFINITY): Promise<Selected> {
  return guarded(history, query, [], async () => {
    const reader = await history.connection.runAndReadUntil(query, most + 1);
    const rows = reader.convertRows(toJson);
    return { columns: reader.deduplicatedColumnNames(), rows: rows.slice(0, most), cut: rows.length > most };
  });
}

/** DuckDB writes into a private folder, so that a query that fails half-way leaves the person's file as it was. */
export async function selectParquet(history: History, query: string): Promise<{ content: Buffer; rows: number }> {
  const folder = mkdtempSync(join(tmpdir(), "toldyou-"));
  const file = join(folder, "result.parquet");
  try {
    return await guarded(history, query, [file], async () => {
      const copy = `COPY (FROM query(${sqlString(query)})) TO ${sqlString(file)} (FORMAT parquet)`;
      const { rowsChanged } = await history.connection.run(copy);
      return { content: readFileSync(file), rows: rowsChanged };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A read-only database still reads and writes other files, and spills to disk. The settings last until it closes. */
async function guarded<Result>(history: History, query: string, writable: string[], run: () => Promise<Result>) {
  await history.sql(`SET temp_directory = ''; SET allowed_paths = [${writable.map(sqlString).join()}];
    SET enable_external_access = false; SET lock_configuration = true`);
  await checkSelect(history, query);
  try {
    return await run();
  } catch (error) {
    const [cause, suggestion = ""] = messageOf(error).split("\n");
    const next = /^(?:Did you mean|Candidate bindings)/.test(suggestion)
      ? suggestion
      : 'toldyou sql "SHOW TABLES" lists the views, and "DESCRIBE prompts" the columns of one.';
    throw new UserError(`the query failed. ${cause}\n${next}`);
  }
}
