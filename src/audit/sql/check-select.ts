import type { History } from "../../history/history.ts";
import { UserError } from "../../text/user-error.ts";

const EXAMPLE = 'Give exactly one SELECT, like: toldyou sql "SELECT count(*) FROM prompts"';

/** The table functions that are allowed. Others read files, run SQL, or write: `enable_logging` and `enable_profiling` take a path. */
const HARMLESS_TABLE_FUNCTION =
  /^(?:range|generate_series|unnest|repeat|json_each|json_tree|histogram|histogram_values|pg_timezone_names|pragma_(?:table_info|database_size|version)|duckdb_\w+)$/;

interface SyntaxNode {
  type?: unknown;
  table_name?: unknown;
  schema_name?: unknown;
  function?: { function_name?: string };
}

interface Parsed {
  error_type?: string;
  error_message?: string;
  statements?: unknown[];
}

export interface Reads {
  /** The tables and views that it names, in lower case. */
  names: Set<string>;
  /** It asks which there are. */
  listsViews: boolean;
}

const CATALOG = /^(?:duckdb_|pragma_|sqlite_|pg_|information_schema)/i;

/** Refuses all but one SELECT without side effects. DuckDB parses it, and nothing of it runs. */
export async function checkSelect(history: History, query: string): Promise<Reads> {
  const reads: Reads = { names: new Set(), listsViews: false };
  const [row] = await history.sql<{ tree: string }>("SELECT json_serialize_sql($query::VARCHAR) AS tree", { query });
  const { error_type, error_message, statements }: Parsed = JSON.parse(row?.tree ?? "{}", (_, value) => {
    if (typeof value?.type !== "string") return value;
    checkNode(value);
    const { type, table_name: name = "", schema_name: schema, function: called }: SyntaxNode = value;
    if (name) reads.names.add(String(name).replaceAll('"', "").toLowerCase());
    reads.listsViews ||=
      type === "SHOW_REF" || [name, schema, called?.function_name].some((one) => CATALOG.test(String(one)));
    return value;
  });
  if (error_type === "parser")
    throw new UserError(`the query cannot be read: ${error_message?.split("\n")[0]}.\n${EXAMPLE}`);
  if (!statements) throw notASelect();
  if (statements.length !== 1) throw new UserError(`the query has ${statements.length} statements.\n${EXAMPLE}`);
  return reads;
}

function checkNode(node: SyntaxNode): void {
  // `WITH gone AS (DELETE …) SELECT …` parses as a SELECT.
  if (String(node.type).endsWith("_QUERY_NODE")) throw notASelect();
  const name = node.function?.function_name ?? "";
  if (node.type === "TABLE_FUNCTION" && !HARMLESS_TABLE_FUNCTION.test(name.toLowerCase())) {
    throw new UserError(
      `sql reads the history only, and does not run ${name}().\nList its views with: toldyou sql "SHOW TABLES"`,
    );
  }
}

function notASelect(): UserError {
  return new UserError(`sql can change nothing, and this is not a plain SELECT.\n${EXAMPLE}`);
}
