import type { History } from "../../history/history.ts";
import type { Failure } from "./failure.ts";

/** A failure, with what only the whole history can say of its session. */
export interface PlacedFailure extends Failure {
  family: string;
  project: string;
  agent: string;
}

/** The failed commands of the whole history. */
export async function readFailures(history: History): Promise<PlacedFailure[]> {
  const rows = await history.sql<Omit<PlacedFailure, keyof Failure> & { failures: string }>(
    "SELECT family, project, agent, failures FROM raw.failures JOIN raw.sessions ON id = session ORDER BY id",
  );
  return rows.flatMap(({ failures, ...place }) =>
    (JSON.parse(failures) as Failure[]).map((failure) => Object.assign(failure, place)),
  );
}
