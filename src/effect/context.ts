import type { PastSession } from "../backtest/past-sessions.ts";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Host } from "../home/home.ts";
import type { Marks } from "../lessons/evidence-marks.ts";
import type { FindRestatements } from "./restatements.ts";

/** What the measurements of all rules share. */
export interface EffectContext {
  history: History;
  host: Host;
  filter: Filter;
  sessions: PastSession[];
  restatementsOf: FindRestatements;
  marksOn(rule: { id: string }): Marks;
}
