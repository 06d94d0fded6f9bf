import type { OpenOptions } from "../history/open.ts";
import { readConfig } from "../home/config.ts";
import type { Host, Store } from "../home/home.ts";
import { readDecisions } from "../lessons/journal.ts";
import { readHistory } from "../mining/current.ts";
import { readExchanges } from "../mining/deep/exchanges.ts";
import { unanswered } from "../mining/deep/reply.ts";
import { readQueue } from "../queue/queue.ts";
import { waitingFamilies } from "./pitfalls.ts";
import { buildRequest, type Request } from "./request.ts";

export interface PlanOptions extends OpenOptions {
  /** Also send the pitfalls that were paid for and got no fate. */
  retry?: boolean;
}

export interface Extent {
  baseUrl: string;
  model: string;
  families: number;
  pitfalls: number;
  estimatedTokens: number;
  /** Families left for a later deep scan. */
  waitingFamilies: number;
}

export interface NothingToSend {
  status: "nothing to send";
  waitingFamilies: number;
  unanswered: number;
}

/** The next request. The history is closed again when this returns. */
export async function planRequest(
  host: Host,
  store: Store,
  options: PlanOptions,
): Promise<{ request: Request; extent: Extent } | NothingToSend> {
  const settings = readConfig(store).deep;
  const exchanges = readExchanges(store);
  const open = new Set<string>();
  for (const exchange of exchanges) {
    for (const id of exchange.pitfalls) open.delete(id);
    for (const id of unanswered(exchange)) open.add(id);
  }
  const sent = exchanges.flatMap(({ pitfalls, passedOver }) => [...pitfalls, ...passedOver]);
  const done = new Set(options.retry ? sent.filter((id) => !open.has(id)) : sent);
  const waiting = await readHistory(
    store,
    async (history) => waitingFamilies(history, (await readQueue(history, store)).ledger, done),
    options,
  );
  // No rule can come of one family, so it waits for a second.
  if (waiting.length < 2) {
    return { status: "nothing to send", waitingFamilies: waiting.length, unanswered: open.size };
  }
  const request = buildRequest(waiting, readDecisions(store), settings, host.userHome);
  const extent: Extent = {
    baseUrl: settings.baseUrl,
    model: settings.model,
    families: request.families.length,
    pitfalls: request.families.flatMap(({ pitfalls }) => pitfalls).length,
    estimatedTokens: request.estimatedTokens,
    waitingFamilies: waiting.length - request.families.length,
  };
  return { request, extent };
}
