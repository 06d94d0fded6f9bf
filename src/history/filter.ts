import type { History } from "./history.ts";

/** The common filters. In SQL: `raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)`. */
export interface Filter {
  /** ISO time, inclusive. */
  since?: string;
  /** ISO time, exclusive. */
  until?: string;
  project?: string;
  agent?: string;
  model?: string;
}

/** All but the model, which only the history knows: `momentFilter` adds it. */
export function isSelected(row: { at: string; project: string; agent: string }, filter: Filter): boolean {
  const { since, until, project = row.project, agent = row.agent } = filter;
  return (!since || row.at >= since) && (!until || row.at < until) && row.project === project && row.agent === agent;
}

/** Tells whether a moment passes the whole filter. */
export async function momentFilter(history: History, filter: Filter) {
  const rows =
    filter.model === undefined
      ? undefined
      : await history.sql<{ id: string }>("SELECT id FROM raw.moments_of_model($filter)", { filter });
  const ofModel = rows && new Set(rows.map(({ id }) => id));
  return (moment: { id: string; at: string; project: string; agent: string }) =>
    isSelected(moment, filter) && (ofModel?.has(moment.id) ?? true);
}
