import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { sortBy } from "es-toolkit";
import writeFileAtomic from "write-file-atomic";
import { connect, sqlString } from "../history/connect.ts";
import type { History } from "../history/history.ts";
import { type OpenOptions, withHistory } from "../history/open.ts";
import { readConfig } from "../home/config.ts";
import { createStore, type Host, PRIVATE_FILE, type Store, storeAt } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { addDeliveries, readDeliveries } from "../lessons/deliveries.ts";
import { readDecisions, readJournal, reorderJournal } from "../lessons/journal.ts";
import type { Lesson } from "../lessons/lesson.ts";
import type { Exchange } from "../mining/deep/exchange.ts";
import { readExchanges, writeExchange } from "../mining/deep/exchanges.ts";
import { forgetDeep } from "../mining/deep/forget-deep.ts";
import { addRuleDates, readRuleDates } from "../rules/dates.ts";
import { bringUpToDate } from "../scan/derive/current.ts";
import type { Loss } from "../scan/forget/forget.ts";
import { withoutMoments } from "../scan/forget/purge-journal.ts";
import { messageOf, UserError } from "../text/user-error.ts";
import { mergeJournals } from "./merge-journals.ts";
import { damaged } from "./read-backup.ts";
import { forgetOnBoth, isLoss, planForgetting } from "./share-forgetting.ts";
import { type Side, unpack } from "./unpack.ts";

export interface MergeOptions extends OpenOptions {
  /** Asked before anything is removed from the store. It throws to refuse. */
  confirm?: (loss: Loss) => Promise<void>;
  /** Replace the settings with the backup's. They can name a server for the deep scan, so never by default. */
  settings?: boolean;
}

export interface MergeReport {
  added: { sessions: number; prompts: number; decisions: number; deepReplies: number; deliveries: number };
  /** The lessons that are new here, or now read differently. */
  lessons: Lesson[];
  removed: Loss;
  settings: "same" | "taken" | "differ";
}

/** Brings a backup into the store. If it is cut short, merging again finishes it. */
export async function merge(host: Host, store: Store, file: string, options: MergeOptions = {}): Promise<MergeReport> {
  // The name tells a later scan whose it was, should this process be killed.
  const unpacked = storeAt(join(store.state, `new-${process.pid}_${randomUUID()}`));
  createStore(unpacked);
  const { history, close } = await connect(unpacked.history, "write");
  const theirs = { store: unpacked, history };
  try {
    await unpack(file, theirs, host.now());
    if (options.settings) checkSettings(file, unpacked);
    const onRewriteFault = (reason: string) => {
      throw new UserError(reason);
    };
    const attempt = (mayRemove: boolean) =>
      withHistory(store, "write", (own) => work({ store, history: own }, mayRemove), { ...options, onRewriteFault });

    async function work(ours: Side, mayRemove: boolean): Promise<MergeReport | Loss> {
      await bringUpToDate(ours.history, store);
      const plan = await planForgetting(ours, theirs);
      const removed = plan.ours;
      if (!mayRemove && isLoss(removed)) return removed;
      await forgetOnBoth(ours, theirs, plan);
      close();
      const added = await add(ours, unpacked, new Set(plan.rules.moments));
      return { ...added, removed, settings: takeSettings(store, unpacked, options.settings) };
    }

    const first = await attempt(!options.confirm);
    if ("added" in first) return first;
    // The history is closed while the person thinks.
    await options.confirm?.(first);
    return (await attempt(true)) as MergeReport;
  } finally {
    close();
    rmSync(unpacked.folder, { recursive: true, force: true });
  }
}

async function add({ store, history }: Side, from: Store, forgotten: Set<string>) {
  const before = { ...(await totalsOf(history)), lessons: readDecisions(store).lessons };
  await history.sql(`ATTACH ${sqlString(from.history)} AS incoming (READ_ONLY)`);
  try {
    await history.transaction(() => history.query("backup/add-rows"));
  } finally {
    await history.sql("DETACH incoming");
  }
  const incoming = withoutMoments(readJournal(from, { asWritten: true }).entries, forgotten);
  let decisions = 0;
  reorderJournal(store, (entries) => {
    const own = withoutMoments(entries, forgotten);
    const merged = mergeJournals(own, incoming);
    decisions = merged.length - own.length;
    return merged;
  });
  const deepReplies = addExchanges(store, readExchanges(from));
  if (forgotten.size > 0) forgetDeep(store, forgotten);
  const deliveries = addDeliveries(store, readDeliveries(from, { asWritten: true }));
  addRuleDates(store, readRuleDates(from));
  await bringUpToDate(history, store, { thorough: true });

  const after = await totalsOf(history);
  const stateOf = ({ id, version, status }: Lesson) => `${id} ${version} ${status}`;
  const known = new Set(before.lessons.map(stateOf));
  const [sessions, prompts] = [after.sessions - before.sessions, after.prompts - before.prompts];
  return {
    added: { sessions, prompts, decisions, deepReplies, deliveries },
    lessons: readDecisions(store).lessons.filter((lesson) => !known.has(stateOf(lesson))),
  };
}

async function totalsOf(history: History) {
  const [totals] = await history.query<{ sessions: number; prompts: number }>("upkeep/totals");
  return totals ?? { sessions: 0, prompts: 0 };
}

/** Of two versions of one exchange, the one that got further is kept. */
function addExchanges(store: Store, incoming: Exchange[]): number {
  const own = new Map(readExchanges(store).map((exchange) => [exchange.id, exchange]));
  const better = incoming.filter((exchange) => {
    const versions = [own.get(exchange.id) ?? exchange, exchange];
    const [best] = sortBy(versions, [
      ({ status }) => Number(status !== "answered"),
      ({ compared }) => Number(!compared),
      (one) => JSON.stringify(one),
    ]);
    return best === exchange;
  });
  for (const exchange of better) writeExchange(store, exchange);
  return better.length;
}

function checkSettings(file: string, unpacked: Store): void {
  try {
    readConfig(unpacked);
  } catch (error) {
    const [cause = ""] = messageOf(error).replace(unpacked.config, "its config.json").split("\n");
    throw damaged(file, cause);
  }
}

function takeSettings(store: Store, from: Store, wanted = false): MergeReport["settings"] {
  const text = readText(from.config);
  if (text === undefined || text === readText(store.config)) return "same";
  if (wanted) writeFileAtomic.sync(store.config, text, { mode: PRIVATE_FILE });
  return wanted ? "taken" : "differ";
}
