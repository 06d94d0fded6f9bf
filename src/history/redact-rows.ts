import { distinctSecrets, redact } from "../text/redact.ts";
import { redactJson } from "../text/redact-json.ts";
import type { History } from "./history.ts";

const ROWS_AT_ONCE = 20_000;

/** Rows are joined by these, and a transcript is found again by its path. */
const KEYS = /^(?:id|session|prompt|moment|parent|other|family|file|fingerprint|response|edit_before|edit_after)$/;

/**
 * Redacts every text column of a history in place, whatever its version, and returns the secrets that it took out.
 * The old text stays in the file until that is rewritten.
 */
export async function redactRows(history: History): Promise<Set<string>> {
  const columns = await history.sql<{ table: string; column: string }>(
    `SELECT table_name AS "table", column_name AS "column"
     FROM duckdb_columns() SEMI JOIN duckdb_tables() USING (database_name, schema_name, table_name)
     WHERE database_name = current_database() AND schema_name = 'raw' AND table_name <> 'meta' AND data_type = 'VARCHAR'`,
  );
  const secrets = new Set<string>();
  function redactNoting(text: string): string {
    const redacted = redact(text);
    if (redacted !== text) for (const secret of distinctSecrets(text)) secrets.add(secret);
    return redacted;
  }
  for (const { table, column } of columns.filter(({ column }) => !KEYS.test(column))) {
    // A call's arguments are JSON too, but there a key such as "password" tells what its value is.
    const change = table === "moments" ? redactNoting : (text: string) => redactJson(text, redactNoting);
    await rewriteColumn(history, `raw."${table}"`, `"${column}"`, change);
  }
  return secrets;
}

async function rewriteColumn(history: History, table: string, column: string, change: (text: string) => string) {
  const [size] = await history.sql<{ last: number | null }>(`SELECT max(rowid) AS last FROM ${table}`);
  for (let from = 0; from <= (size?.last ?? -1); from += ROWS_AT_ONCE) {
    const batch = `rowid BETWEEN ${from} AND ${from + ROWS_AT_ONCE - 1}`;
    const rows = await history.sql<{ text: string }>(
      `SELECT DISTINCT ${column} AS text FROM ${table} WHERE ${batch} AND ${column} IS NOT NULL`,
    );
    const changed = rows
      .map(({ text }) => ({ was: text, becomes: change(text).toWellFormed() }))
      .filter(({ was, becomes }) => was !== becomes);
    if (changed.length === 0) continue;
    await history.sql(
      `UPDATE ${table} SET ${column} = becomes
       FROM (SELECT unnest(from_json(json, '[{"was": "VARCHAR", "becomes": "VARCHAR"}]'), max_depth := 2)
             FROM (SELECT $changed AS json))
       WHERE ${column} = was`,
      { changed },
    );
  }
}
