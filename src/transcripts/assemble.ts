import { storableFacts } from "./storable-facts.ts";
import type { Moment, SessionFacts, Transcript } from "./transcript.ts";
import { isMereContext } from "./typed-text.ts";

/**
 * Settles what is known only at a file's end: the sessions' ids and modes, missing times, and the order.
 * `named` holds the sessions by the names that `moments` have used for them so far.
 */
export function assemble(
  agent: string,
  named: Map<string, SessionFacts>,
  moments: Moment[],
  fallbackMs: number,
): Transcript {
  const firstTime = moments.find(({ time }) => time > 0)?.time ?? Math.floor(fallbackMs);
  const used = new Map<string, SessionFacts>();
  let position = 0;
  for (const moment of moments) {
    const session = used.get(moment.session) ?? storableFacts(named.get(moment.session) as SessionFacts);
    used.set(moment.session, session);
    moment.session = session.id;
    moment.time ||= firstTime;
    position = Math.max(position + 1, moment.time * 1000);
    moment.position = position;
  }

  const sessions = [...used.values()];
  const interactive = sessions.filter(({ mode }) => mode === "interactive");
  if (moments.some(({ kind }) => kind === "prompt")) return { agent, sessions, moments, drift: false };

  const automated = moments.filter((moment) => moment.kind === "automated");
  if (automated.some(({ via }) => via === "scheduled")) for (const session of interactive) session.mode = "scheduled";
  const replied = moments.some(({ kind }) => kind === "message" || kind === "call");
  const drift = replied && interactive.length > 0 && automated.every(({ text }) => isMereContext(text));
  return { agent, sessions, moments, drift };
}
