import { DuckDBInstance } from "@duckdb/node-api";
import { once } from "es-toolkit";
import { type History, historyOn } from "./history.ts";

export type Access = "read" | "write";

export interface Connected {
  history: History;
  close(): void;
}

const OFFLINE = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };

export async function connect(path: string, access: Access): Promise<Connected> {
  const instance = await DuckDBInstance.create(path, {
    ...OFFLINE,
    access_mode: access === "read" ? "READ_ONLY" : "READ_WRITE",
    // Each checkpoint compresses the last row group again, and a load would reach the default several times.
    checkpoint_threshold: "128MB",
  });
  const connection = await instance.connect();
  // Days and weeks are the person's own. Nothing that is stored depends on them, and loading the zones takes a while.
  if (access === "read") {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    await connection.run("SET TimeZone = $timeZone", { timeZone }).catch(() => undefined);
  }
  return {
    history: historyOn(connection),
    close: once(() => {
      connection.closeSync();
      instance.closeSync();
    }),
  };
}

/** A path as an SQL string, for the statements that take no parameters. */
export function sqlString(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}
