import type { History } from "../history/history.ts";
import type { Mined } from "./draft.ts";

/** Mining's results are stored as JSON documents, each under a name. */
export async function readFinding<Body>(history: History, name: string): Promise<Body | undefined> {
  const [row] = await history.sql<{ body: string }>("SELECT body FROM raw.findings WHERE name = $name", { name });
  return row && (JSON.parse(row.body) as Body);
}

export async function writeFinding(history: History, name: string, body: object): Promise<void> {
  await history.sql("DELETE FROM raw.findings WHERE name = $name", { name });
  await history.sql("INSERT INTO raw.findings VALUES ($name, $body)", { name, body });
}

export async function readMined(history: History): Promise<Mined> {
  return (await readFinding<Mined>(history, "mined")) ?? { drafts: [], dropped: [] };
}
