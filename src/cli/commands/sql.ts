import { Option } from "commander";
import { exportSelect, printSelect } from "../audit/run-sql.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("sql")
    .description("query the history; it can change nothing")
    .argument("<query>", "one SELECT, in DuckDB's SQL")
    .option("--out <file>", "write a .parquet, .csv or .json file")
    .addOption(new Option("--json", "print JSON").conflicts("out"))
    .addHelpText("after", '\nThe views: toldyou sql "SHOW TABLES". The columns of one: toldyou sql "DESCRIBE prompts".')
    .action((query: string, { out, json = false }: { out?: string; json?: boolean }) =>
      out === undefined ? printSelect(context, query, json) : exportSelect(context, query, out),
    );
};
