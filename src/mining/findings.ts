import type { History } from "../history/history.ts";
import { shortId } from "../text/short-id.ts";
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

/**
 * Gives each item its result, and works out only those whose key the last scan did not have. The key must cover all
 * that the result depends on, or the order of scans would show.
 */
export async function keeping<Item, Result>(
  history: History,
  name: string,
  items: Item[],
  keyOf: (item: Item) => string,
  workOut: (items: Item[]) => Result[] | Promise<Result[]>,
): Promise<Result[]> {
  const kept = new Map(await readFinding<[string, Result][]>(history, `kept ${name}`));
  const keyed = items.map((item) => ({ item, key: shortId(keyOf(item)) }));
  const missing = keyed.filter(({ key }) => !kept.has(key));
  const results = missing.length > 0 ? await workOut(missing.map(({ item }) => item)) : [];
  for (const [index, { key }] of missing.entries()) kept.set(key, results[index] as Result);
  const entries = keyed.map(({ key }) => [key, kept.get(key) as Result] as const);
  if (missing.length > 0) await writeFinding(history, `kept ${name}`, entries);
  return entries.map(([, result]) => result);
}

/** Like `keeping`, for one result that depends on these inputs alone. */
export async function keepingOne<Result>(
  history: History,
  name: string,
  inputs: unknown,
  workOut: () => Promise<Result>,
): Promise<Result> {
  const [result] = await keeping(history, name, [inputs], JSON.stringify, async () => [await workOut()]);
  return result as Result;
}

/** Gives what was worked out under this key before, in this scan or the last. The result must survive JSON. */
export type Remember = <Result>(key: string, workOut: () => Result) => Result;

/** Like `keeping`, for work that finds out only as it goes what it needs. */
export async function remembering<Result>(
  history: History,
  name: string,
  work: (remember: Remember) => Result,
): Promise<Result> {
  const before = new Map(await readFinding<[string, unknown][]>(history, `kept ${name}`));
  const used = new Map<string, unknown>();
  let hasNew = false;
  const result = work(<One>(key: string, workOut: () => One) => {
    hasNew ||= !before.has(key);
    if (!used.has(key)) used.set(key, before.get(key) ?? workOut());
    return used.get(key) as One;
  });
  if (hasNew) await writeFinding(history, `kept ${name}`, [...used]);
  return result;
}
