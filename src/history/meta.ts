import type { History } from "./history.ts";

export async function readMeta(history: History, name: string): Promise<string | undefined> {
  const [row] = await history.sql<{ value: string }>("SELECT value FROM raw.meta WHERE name = $name", { name });
  return row?.value;
}

/** Undefined removes the entry. */
export async function writeMeta(history: History, name: string, value: string | undefined): Promise<void> {
  await history.sql("DELETE FROM raw.meta WHERE name = $name", { name });
  if (value !== undefined) await history.sql("INSERT INTO raw.meta VALUES ($name, $value)", { name, value });
}
