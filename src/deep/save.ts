import lockfile from "proper-lockfile";
import { type OpenOptions, withHistory } from "../history/open.ts";
import { createStore, type Store } from "../home/home.ts";
import type { Exchange } from "../mining/deep/exchange.ts";
import { readExchanges, writeExchange } from "../mining/deep/exchanges.ts";
import { exchangeFiles, exchangeFolder } from "../mining/deep/folder.ts";
import { mergeNotes } from "../mining/deep/notes.ts";
import { readQueue } from "../queue/queue.ts";
import { bringUpToDate, readHistory } from "../scan/derive/current.ts";
import { codeOf } from "../text/user-error.ts";
import { readReply } from "./reply.ts";

const STALE_LOCK_MS = 30_000;

/** Runs `work` unless another deep scan is running. */
export async function alone<Result>(store: Store, work: () => Promise<Result>): Promise<Result | { status: "busy" }> {
  createStore(store);
  // A machine that slept loses the lock. The default is to crash, which would lose the reply too.
  const settings = { realpath: false, stale: STALE_LOCK_MS, onCompromised: () => undefined };
  const release = await lockfile.lock(exchangeFolder(store), settings).catch((error: unknown) => {
    if (codeOf(error) !== "ELOCKED") throw error;
  });
  return release ? work().finally(() => release().catch(() => undefined)) : { status: "busy" };
}

/** Saves a reply. Gives the number of citations of things that were not sent, or else what is wrong with the reply. */
export function saveReply(store: Store, sent: Exchange, text: string, facts: Partial<Exchange>): number | string {
  const saved = savedExchanges(store);
  // `forget` can run while the reply is on its way, and takes its moments out of the saved request.
  const request = saved.find(({ id }) => id === sent.id) ?? sent;
  const read = readReply(text, request);
  if (typeof read === "string") return read;
  const shown = new Set(Object.values(request.known));
  const compared = request.compared || mergeNotes(saved).every(({ key }) => shown.has(key));
  writeExchange(store, { ...request, ...facts, ...read.reply, status: "answered", compared });
  return read.unknownCitations;
}

/** Holds a request's lines back from later deep scans, which would pay for them again. */
export function markUnusable(store: Store, sent: Exchange, status: Exchange["status"]): void {
  writeExchange(store, { ...(savedExchanges(store).find(({ id }) => id === sent.id) ?? sent), status });
}

/** Nothing may stand between a paid reply and the disk. The next read reports another file's fault. */
function savedExchanges(store: Store): Exchange[] {
  try {
    return readExchanges(store);
  } catch {
    return [];
  }
}

export interface DeepCandidate {
  id: string;
  summary: string;
}

/** Mines any replies that the queue does not show yet, and gives the model's rules that wait in it. */
export async function mineReplies(store: Store, options: OpenOptions): Promise<DeepCandidate[]> {
  if (exchangeFiles(store).length === 0) return [];
  await withHistory(store, "write", (history) => bringUpToDate(history, store, { thorough: true }), options);
  const { candidates } = await readHistory(store, (history) => readQueue(history, store), options);
  return candidates.filter(({ kind }) => kind === "deep").map(({ id, summary }) => ({ id, summary }));
}
