/** The common filters. Pass one as `$filter` to `raw.selected(time, project, agent, $filter)`. */
export interface Filter {
  /** ISO time, inclusive. */
  since?: string;
  /** ISO time, exclusive. */
  until?: string;
  project?: string;
  agent?: string;
}

export function isSelected(row: { at: string; project: string; agent: string }, filter: Filter): boolean {
  const { since, until, project = row.project, agent = row.agent } = filter;
  return (!since || row.at >= since) && (!until || row.at < until) && row.project === project && row.agent === agent;
}
