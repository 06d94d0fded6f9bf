import type { History } from "./history.ts";

/** Every entry, in one query. */
export async function readAllMeta(history: History): Promise<Record<string, string | undefined>> {
  const rows = await history.sql<{ name: string; value: string }>("FROM raw.meta");
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}

export async function readMeta(history: History, name: string): Promise<string | undefined> {
  return (await readAllMeta(history))[name];
}

/** Undefined removes the entry. */
export async function writeMeta(history: History, name: string, value: string | undefined): Promise<void> {
  await history.sql("DELETE FROM raw.meta WHERE name = $name", { name });
  if (value !== undefined) await history.sql("INSERT INTO raw.meta VALUES ($name, $value)", { name, value });
}
