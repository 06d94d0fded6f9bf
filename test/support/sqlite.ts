import { readFileSync } from "node:fs";
import init from "@sqlite.org/sqlite-wasm";
import { packageFile } from "../../src/package-file.ts";

const { oo1, capi } = await init();

export const fixture = (name) => readFileSync(packageFile(`fixtures/sources/${name}`), "utf8");

/** The bytes of a database that these statements make. */
export function database(...statements) {
  const made = new oo1.DB(":memory:");
  for (const statement of statements) made.exec(statement);
  const bytes = capi.sqlite3_js_db_export(made);
  made.close();
  return bytes;
}
