import type { Site } from "../backtest/sites.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host } from "../home/home.ts";

/** What the measurements of all rules share. */
export interface Study {
  history: History;
  host: Host;
  filter: Filter;
  sites: Site[];
  /** The ids of the prompts that say this. */
  restatementsOf: (wording: string) => string[];
}
