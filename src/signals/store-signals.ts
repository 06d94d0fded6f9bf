import { chunk } from "es-toolkit";
import type { History } from "../history/history.ts";
import { readSessions } from "../history/session-moments.ts";
import { type SessionSignals, SIGNAL_TABLES, signalsOf } from "./session-signals.ts";

const SESSIONS_AT_ONCE = 500;

/** Stores the signals of the touched sessions: those that are `ready`, and the others worked out from their stored moments. */
export async function storeSignals(history: History, sessions: string[], ready: Map<string, SessionSignals>) {
  if (sessions.length > 0) await history.query("history/store-requests");
  for (const some of chunk(sessions, SESSIONS_AT_ONCE)) {
    const signals = some.flatMap((id) => ready.get(id) ?? []);
    for await (const session of readSessions(
      history,
      some.filter((id) => !ready.has(id)),
    ))
      signals.push(signalsOf(session));
    for (const table of SIGNAL_TABLES)
      await history.insert(
        `raw.${table}`,
        signals.flatMap((one) => one[table]),
      );
  }
}
