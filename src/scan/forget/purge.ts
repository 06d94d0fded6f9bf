import { readdirSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { AGENT_NAMES } from "../../agents/agents.ts";
import { forgetDeep } from "../../deep/forget-deep.ts";
import { copyDatabase } from "../../history/copy-database.ts";
import type { History } from "../../history/history.ts";
import { readMeta, writeMeta } from "../../history/meta.ts";
import type { Store } from "../../home/home.ts";
import { sessionFile } from "../../hooks/state/session.ts";
import { dropDeliveries } from "../../lessons/deliveries.ts";
import { readDecisions, rewriteJournal } from "../../lessons/journal.ts";
import { bringUpToDate } from "../../mining/current.ts";
import { listProjects } from "../list-projects.ts";
import { scanLogPath } from "../scan-log.ts";
import { purgeJournal } from "./purge-journal.ts";
import type { ForgetRules } from "./rules.ts";
import { select } from "./selection.ts";

/**
 * True if a `forget` was cut short, the history was restored from before one, or a new session has turned out to
 * belong to a forgotten project.
 */
export async function needsPurge(history: History, rules: ForgetRules): Promise<boolean> {
  if (((await readMeta(history, "purged")) ?? "") !== rules.stamp) return true;
  const projects = await history.sql<{ project: string }>("SELECT DISTINCT project FROM sessions");
  return projects.some(({ project }) => rules.hasProject(project));
}

/** Removes what the rules cover from the rows and the other files. Each step can be done twice. */
export async function erase(history: History, store: Store, rules: ForgetRules): Promise<void> {
  await writeMeta(history, "purged", "under way");
  await bringUpToDate(history, store);
  const selection = await select(history, rules, readDecisions(store).lessons);

  rewriteJournal(store, (entries) => purgeJournal(entries, selection, rules));
  forgetDeep(store, selection.moments);
  const sessions = new Set(selection.sessions.map(({ id }) => id));
  dropDeliveries(
    store,
    ({ at, session, projects }) =>
      Date.parse(at) < rules.beforeMs ||
      sessions.has(session) ||
      rules.hasSession(session) ||
      projects.some(rules.hasProject),
  );
  for (const path of [scanLogPath(store), ...traces(store, sessions), ...backups(store)]) rmSync(path, { force: true });

  await history.transaction(() => history.query("forget/erase"));
  await bringUpToDate(history, store);
  await listProjects(history, store);
}

/**
 * Finishes a purge. DELETE leaves the text in the file, so a copy of the live rows takes the file's place.
 * Close `history` afterwards, without using it.
 */
export async function rewriteHistory(history: History, store: Store, rules: ForgetRules): Promise<void> {
  const fresh = join(store.state, "purged.duckdb");
  await history.sql("CHECKPOINT");
  await copyDatabase(history, fresh, async (copy) => {
    await history.sql(`UPDATE ${copy}.raw.meta SET value = $stamp WHERE name = 'purged'`, { stamp: rules.stamp });
  });
  renameSync(fresh, store.history);
}

function backups(store: Store): string[] {
  const isBackup = (name: string) => name.startsWith(`${basename(store.history)}.v`) && name.includes(".backup");
  return readdirSync(store.folder)
    .filter(isBackup)
    .map((name) => join(store.folder, name));
}

/** The hooks' compiled index, which rebuilds itself; their flags for these sessions; and edits that intake refused. */
function traces(store: Store, sessions: Set<string>): string[] {
  const flagFiles = new Set(
    AGENT_NAMES.flatMap((agent) => Array.from(sessions, (id) => basename(sessionFile(store, agent, id)))),
  );
  const isTrace = (name: string) => /^(?:index\.jsonl|lesson-.*\.json)$/.test(name) || flagFiles.has(name);
  const paths = readdirSync(store.state, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => isTrace(basename(path))).map((path) => join(store.state, path));
}
