import { dirname } from "node:path";
import type { History } from "../../history/history.ts";
import { storeAt } from "../../home/home.ts";
import type { Finding } from "../draft.ts";
import { checkReply } from "./check-reply.ts";
import { readExchanges } from "./exchanges.ts";

/** Tier 4: the replies of earlier deep scans, checked against the history as it is now. It sends nothing. */
export async function storedDeepDrafts(history: History): Promise<Finding> {
  const [database] = await history.sql<{ path: string | null }>(
    "SELECT path FROM duckdb_databases() WHERE database_name = current_database()",
  );
  const findings: Finding[] = [];
  for (const exchange of database?.path ? readExchanges(storeAt(dirname(database.path))) : []) {
    findings.push(await checkReply(history, exchange));
  }
  return { drafts: findings.flatMap(({ drafts }) => drafts), dropped: findings.flatMap(({ dropped }) => dropped) };
}
