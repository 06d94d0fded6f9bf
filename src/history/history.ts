import { readFileSync } from "node:fs";
import {
  blobValue,
  type DuckDBConnection,
  DuckDBTypeId,
  type DuckDBValue,
  type DuckDBValueConverter,
  type JS,
  JSDuckDBValueConverter,
} from "@duckdb/node-api";
import { memoize } from "es-toolkit";
import { packageFile } from "../package-file.ts";
import { jsonBytes } from "../text/json-bytes.ts";

/**
 * Objects and lists are bound as JSON text: read them with `from_json($ids, '["VARCHAR"]')`. Bytes are a BLOB.
 * Select a long list as a column first: the planner parses a constant itself, six times as slowly.
 */
export type Parameters = Record<string, string | number | boolean | null | undefined | object>;

/** An open history. In rows, integers are numbers and times are ISO text. */
export interface History {
  /** Runs queries/<name>.sql, and returns its last statement's rows. Parameters that the query does not name are ignored. */
  query<Row>(name: string, parameters?: Parameters): Promise<Row[]>;
  sql<Row>(text: string, parameters?: Parameters): Promise<Row[]>;
  /** Gives the rows a few at a time, so that a large result is never held whole. Run nothing else meanwhile. */
  stream<Row>(text: string): AsyncIterable<Row[]>;
  /** Adds rows whose keys are the table's columns. */
  insert(table: string, rows: object[]): Promise<void>;
  transaction<Result>(work: () => Promise<Result>): Promise<Result>;
  connection: DuckDBConnection;
}

export const queryText = memoize((name: string) => readFileSync(packageFile(`queries/${name}.sql`), "utf8"));

const plainValue: DuckDBValueConverter<JS> = (value, type, converter) => {
  if (typeof value === "bigint") return Number(value);
  if (value === null || typeof value !== "object") return value;
  const converted = JSDuckDBValueConverter(value, type, converter);
  if (!(converted instanceof Date)) return converted;
  return type.typeId === DuckDBTypeId.DATE ? converted.toISOString().slice(0, 10) : converted.toISOString();
};

function bindable(value: Parameters[string]): DuckDBValue {
  if (value instanceof Uint8Array) return blobValue(value);
  return value && typeof value === "object" ? jsonBytes(value).toString() : (value ?? null);
}

export function historyOn(connection: DuckDBConnection): History {
  async function sql<Row>(text: string, parameters: Parameters = {}): Promise<Row[]> {
    const code = text.replace(/^\s*--.*$/gm, "");
    const bound = Object.entries(parameters)
      .filter(([name]) => new RegExp(`\\$${name}\\b`).test(code))
      .map(([name, value]) => [name, bindable(value)]);
    const reader = await connection.runAndReadAll(text, bound.length > 0 ? Object.fromEntries(bound) : undefined);
    return reader.convertRowObjects(plainValue) as Row[];
  }

  return {
    connection,
    sql,

    async query<Row>(name: string, parameters?: Parameters) {
      // DuckDB binds parameters to one statement at a time.
      let rows: Row[] = [];
      for (const statement of queryText(name)
        .trim()
        .split(/;\r?\n/))
        rows = await sql<Row>(statement, parameters);
      return rows;
    },

    async *stream<Row>(text: string) {
      const result = await connection.stream(text);
      yield* result.yieldConvertedRowObjects(plainValue) as AsyncIterable<Row[]>;
    },

    async insert(table, rows) {
      if (rows.length === 0) return;
      const empty = await connection.run(`FROM ${table} LIMIT 0`);
      const types = empty.columnNames().map((name, index) => [name, empty.columnType(index).toString()]);
      const shape = JSON.stringify([Object.fromEntries(types)]);
      const parsed = `SELECT unnest(from_json(json, '${shape}'), max_depth := 2) FROM (SELECT $rows AS json)`;
      await sql(`INSERT INTO ${table} ${parsed}`, { rows });
    },

    async transaction(work) {
      await connection.run("BEGIN");
      try {
        const result = await work();
        await connection.run("COMMIT");
        return result;
      } catch (error) {
        // A failed commit has rolled back already, and the first error is the one that names the cause.
        await connection.run("ROLLBACK").catch(() => undefined);
        throw error;
      }
    },
  };
}
