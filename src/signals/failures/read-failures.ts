import type { History } from "../../history/history.ts";
import type { SessionMoment, SessionPlace } from "./calls.ts";
import type { Failure } from "./failure.ts";
import { failuresOf, type Judge, WINDOW_CALLS } from "./failures-of.ts";

/** A failure, with what only the whole history can say of its session. */
export interface PlacedFailure extends Failure {
  family: string;
  project: string;
  agent: string;
}

export interface SessionExcerpt extends SessionPlace {
  family: string;
  project: string;
  moments: SessionMoment[];
}

/** For each session with a failed command, the moments that its failures depend on. */
export async function readExcerpts(history: History): Promise<SessionExcerpt[]> {
  type Row = Omit<SessionExcerpt, "moments"> & { moments: string };
  const rows = await history.query<Row>("mistakes/excerpts", { window: WINDOW_CALLS });
  return rows.map((row) => ({ ...row, moments: JSON.parse(row.moments) }));
}

export function failuresIn({ moments, family, project, agent, cwd }: SessionExcerpt, judge?: Judge): PlacedFailure[] {
  return failuresOf(moments, { agent, cwd }, judge).map((failure) => ({ ...failure, family, project, agent }));
}

export async function readFailures(history: History): Promise<PlacedFailure[]> {
  return (await readExcerpts(history)).flatMap((excerpt) => failuresIn(excerpt));
}
