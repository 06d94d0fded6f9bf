import type { History } from "../../history/history.ts";
import { groupBy } from "../../text/group-by.ts";
import type { ForgetRules } from "./rules.ts";

/** What the rules cover in the history as it stands. */
export interface Selection {
  /** Those that the rules name, with their sub-agents. */
  named: string[];
  /** Those of which nothing will be left. */
  sessions: string[];
  moments: Set<string>;
  /** The moments that go for their session's sake, not for their date. */
  namedMoments: Set<string>;
  prompts: number;
  /** Sessions that share moments with a named one and may be its original. They keep those moments. */
  sharers: string[];
}

/** Also fills the temporary tables that `purge` works from. */
export async function select(history: History, rules: ForgetRules): Promise<Selection> {
  const ids = async (query: string) => (await history.sql<{ id: string }>(query)).map(({ id }) => id);
  const links = await history.sql<{ session: string; other: string }>("FROM raw.links WHERE reason = 'subagent'");
  const children = groupBy(links, ({ other }) => other);
  const all = [...(await ids("SELECT id FROM raw.sessions")), ...children.keys()];
  const named = new Set(all.filter((id) => rules.has("session", id)));
  for (const id of named) for (const { session } of children.get(id) ?? []) named.add(session);

  const moments = await history.query<{ id: string; kind: string; byName: boolean }>("forget/select", {
    sessions: [...named],
    moments: rules.moments ?? [],
    before: new Date(rules.beforeMs).toISOString(),
  });
  return {
    named: [...named],
    sessions: await ids("FROM gone_sessions ORDER BY id"),
    moments: new Set(moments.map(({ id }) => id)),
    namedMoments: new Set(moments.filter(({ byName }) => byName).map(({ id }) => id)),
    prompts: moments.filter(({ kind }) => kind === "prompt").length,
    sharers: await ids("SELECT DISTINCT session AS id FROM spared ORDER BY id"),
  };
}
