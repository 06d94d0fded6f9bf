import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { ModelSpend } from "./audit.ts";

export async function readSpend(history: History, filter: Filter): Promise<ModelSpend[]> {
  await history.query("audit/responses");
  const rows = await history.query<Omit<ModelSpend, "lookups"> & { lookups: number }>("audit/spend", { filter });
  return rows.map((row) => ({
    ...row,
    lookups: { count: row.lookups, open: { list: "lookups", ...filter, name: row.model } },
  }));
}

/** The first call of each response whose calls only read, searched or checked status. */
export async function readLookups(history: History, filter: Filter): Promise<{ id: string; model: string }[]> {
  await history.query("audit/responses");
  return history.query("audit/list-lookups", { filter });
}
