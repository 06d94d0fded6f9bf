import { groupBy } from "../text/group-by.ts";
import { compareSessions } from "./compare-sessions.ts";
import type { History } from "./history.ts";

export interface Changes {
  /** Every session to work out again. They are also in the temporary table `touched`. */
  touched: string[];
  /** Those whose stored moments were changed for the sake of other sessions. */
  corrected: string[];
}

/** The sessions that were loaded since the last scan ended, with all that share or shared a moment with them. */
export async function changedSessions(history: History): Promise<Changes> {
  const sessionsOf = (rows: { session: string }[]) => rows.map(({ session }) => session);
  const loaded = sessionsOf(await history.sql("FROM raw.changed_sessions"));
  if (loaded.length === 0) return { touched: [], corrected: [] };
  const { changed, corrected } = await compareSessions(history);
  const touched = new Set([...loaded, ...changed]);
  await history.query("history/touch", { sessions: [...touched] });
  if ((await history.sql("FROM raw.sessions LIMIT 1")).length === 0) return { touched: [...touched], corrected };

  const direct = touched.size;
  for (const session of sessionsOf(await history.query("history/sharers"))) touched.add(session);
  const copies = await history.sql<{ session: string; other: string }>("FROM raw.copies");
  const pairs = groupBy(
    copies.flatMap(({ session, other }) => [
      { session, other },
      { session: other, other: session },
    ]),
    ({ session }) => session,
  );
  for (const session of touched) for (const { other } of pairs.get(session) ?? []) touched.add(other);
  if (touched.size > direct) await history.query("history/touch", { sessions: [...touched] });
  return { touched: [...touched], corrected };
}
