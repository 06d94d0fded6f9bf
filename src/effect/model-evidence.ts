import type { PastSession } from "../backtest/past-sessions.ts";
import type { History } from "../history/history.ts";
import type { Lesson } from "../lessons/lesson.ts";
import type { Mined } from "../mining/draft.ts";

/**
 * A model finds many more restatements than the offline matcher. Counted before a lesson and not after it, they would
 * make any lesson look as if it worked. The result gives those of a lesson's moments that must therefore not count.
 */
export async function oneSidedEvidenceFinder(history: History, { drafts }: Mined) {
  const unread = await history.sql<{ session: string }>(`
    SELECT DISTINCT session FROM raw.placed WHERE kind = 'prompt' AND id NOT IN (SELECT moment FROM raw.readings)`);
  const unreadSessions = new Set(unread.map(({ session }) => session));
  const cited = drafts.flatMap(({ candidate }) => (candidate.kind === "deep" ? candidate.evidence : []));
  return ({ bases }: Lesson, sessions: PastSession[]): Set<string> => {
    if (!sessions.some(({ id }) => unreadSessions.has(id))) return new Set();
    const accepted = bases.flatMap(({ kind, moments }) => (kind === "deep" ? moments : []));
    return new Set([...cited.map(({ id }) => id), ...accepted]);
  };
}
