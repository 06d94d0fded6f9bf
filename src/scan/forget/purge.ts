import { readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { AGENT_NAMES } from "../../agents/agents.ts";
import { readPastSessions } from "../../backtest/past-sessions.ts";
import type { History } from "../../history/history.ts";
import { writeMeta } from "../../history/meta.ts";
import { rewriteHistory } from "../../history/rewrite.ts";
import { clearDerived, TABLES, type Table } from "../../history/tables.ts";
import type { Store } from "../../home/home.ts";
import { scanLogPath } from "../../home/scan-log.ts";
import { sessionFile } from "../../hooks/state/session.ts";
import { dropDeliveries } from "../../lessons/deliveries.ts";
import { writtenRules } from "../../lessons/files/written-rules.ts";
import { readJournal, rewriteJournal } from "../../lessons/journal.ts";
import { forgetDeep, forgetTests } from "../../mining/deep/forget-deep.ts";
import { folderSlug } from "../../projects/folder-name.ts";
import { bringUpToDate } from "../derive/current.ts";
import { withoutMoments } from "./purge-journal.ts";
import type { ForgetRules } from "./rules.ts";
import { select } from "./selection.ts";

/** Removes what the rules cover from the rows and the other files. Each step can be done twice. */
export async function purge(history: History, store: Store, rules: ForgetRules): Promise<void> {
  await bringUpToDate(history, store);
  const { moments, named, sessions: emptied } = await select(history, rules);
  const sessions = new Set([...named, ...emptied]);
  const { entries } = readJournal(store);
  if (JSON.stringify(withoutMoments(entries, moments)) !== JSON.stringify(entries)) {
    rewriteJournal(store, (current) => withoutMoments(current, moments));
  }
  forgetDeep(store, moments);
  if (sessions.size > 0) {
    // The forgotten project's files may be gone already, so its rules are told by being in no other project.
    const remaining = (await readPastSessions(history)).filter(({ id }) => !sessions.has(id));
    forgetTests(store, () => writtenRules(remaining).map(({ text }) => text));
  }
  forgetDeliveries(store, rules, sessions);
  // Where there is nothing to remove, as on the first scan after an upgrade, the backups hold nothing forgotten.
  const copies = sessions.size + moments.size > 0 ? [scanLogPath(store), ...backups(store)] : [];
  for (const path of [...copies, ...traces(store, sessions)]) rmSync(path, { force: true, recursive: true });

  await history.transaction(async () => {
    if (sessions.size > 0) await addEmptySources(history, rules);
    await history.query("forget/erase");
    for (const table of TABLES.filter(({ derived }) => !derived)) {
      await history.sql(`DELETE FROM raw.${table.name} t WHERE ${isGone(table)}`);
    }
    // A derived row of any session may quote a copy of a forgotten moment.
    await clearDerived(history);
    await history.sql("DELETE FROM raw.forgotten");
    await history.insert("raw.forgotten", rules.entries);
    await writeMeta(history, "purged", rules.stamp);
    await rewriteHistory(history);
  });
  await bringUpToDate(history, store);
}

export function forgetDeliveries(store: Store, rules: ForgetRules, sessions: Set<string>): void {
  // The first of a delivery's ids is a name, which another project can have too.
  const isProject = (id: string) =>
    rules.has("remote", id.toLowerCase()) || rules.has("folder", id) || rules.has("checkout", id);
  dropDeliveries(
    store,
    ({ at, session, projects }) =>
      Date.parse(at) < rules.beforeMs ||
      sessions.has(session) ||
      rules.has("session", session) ||
      (projects.some((id) => id.includes("/")) ? projects.some(isProject) : rules.has("name", projects[0])),
  );
}

/** A file that gave no moment belongs to no session, but its path can still name a project or a chat. */
async function addEmptySources(history: History, rules: ForgetRules): Promise<void> {
  const empty = await history.sql<{ id: number; file: string }>(
    "SELECT id, file FROM raw.sources WHERE id NOT IN (SELECT source FROM raw.session_facts) AND id NOT IN (FROM gone_sources)",
  );
  // SpecStory names a file after its chat, and nothing says which session a fuller form of that chat became.
  const isTelling = (name: string) =>
    name === ".specstory" || rules.has("slug", folderSlug(name)) || rules.has("session", name.split(".")[0]);
  const telling = empty.filter(({ file }) => file.split(/[\\/]/).some(isTelling));
  await history.insert(
    "gone_sources",
    telling.map(({ id }) => ({ id })),
  );
}

/** The condition on a table's row `t`, over the temporary tables of forget/select.sql. */
function isGone({ owner }: Table): string {
  switch (owner.per) {
    case "nothing":
      return "false";
    case "history":
      return "true";
    case "sighting":
      return "EXISTS (FROM gone_sightings g WHERE g.source = t.source AND g.id = t.id)";
    case "folder":
      return `NOT EXISTS (
        FROM raw.session_facts WHERE lower(rtrim(replace(facts ->> 'cwd', '\\', '/'), '/')) = lower(t.folder))`;
    default:
      return owner.columns.map((column) => `t.${column} IN (SELECT id FROM gone_${owner.per}s)`).join(" OR ");
  }
}

function backups(store: Store): string[] {
  const isBackup = (name: string) => name.startsWith(`${basename(store.history)}.v`) && name.includes(".backup");
  return readdirSync(store.folder)
    .filter(isBackup)
    .map((name) => join(store.folder, name));
}

/**
 * The hooks' caches, which rebuild themselves; their flags for these sessions; edits that intake refused; and requests
 * that a killed deep scan left behind.
 */
function traces(store: Store, sessions: Set<string>): string[] {
  const flagFiles = new Set(
    AGENT_NAMES.flatMap((agent) => Array.from(sessions, (id) => basename(sessionFile(store, agent, id)))),
  );
  const isTrace = (path: string) =>
    /(?:^|[\\/])(?:index\.jsonl.*|lesson-.*\.json|(?:stated|team|deep-client[\\/]tmp)[\\/].+)$/.test(path) ||
    flagFiles.has(basename(path));
  const paths = readdirSync(store.state, { recursive: true, encoding: "utf8" });
  return paths.filter(isTrace).map((path) => join(store.state, path));
}
