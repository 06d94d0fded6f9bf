import lockfile from "proper-lockfile";
import { readMeta, writeMeta } from "../history/meta.ts";
import { type OpenOptions, withHistory } from "../history/open.ts";
import { createStore, type Host, type Store } from "../home/home.ts";
import { readHistory } from "../mining/current.ts";
import { exchangeFolder, readExchanges } from "../mining/deep/exchanges.ts";
import { shortId } from "../text/short-id.ts";
import { codeOf, UserError } from "../text/user-error.ts";
import { type Extent, type NothingToSend, type PlanOptions, planRequest } from "./plan.ts";
import { type DeepReport, reportOn } from "./report.ts";
import type { RequestBody } from "./request.ts";
import { send } from "./send.ts";

const STALE_LOCK_MS = 30_000;

export interface DeepOptions extends PlanOptions {
  dryRun?: boolean;
  onSend?: (extent: Extent) => void;
}

export type DeepResult =
  { status: "busy" } | NothingToSend | ({ status: "dry run"; request: RequestBody } & Extent) | (DeepReport & Extent);

export function apiKeyOf({ env }: Host): string | undefined {
  return env.ANTHROPIC_API_KEY?.trim() || undefined;
}

/** Sends one request at most. */
export async function deepScan(host: Host, store: Store, options: DeepOptions = {}): Promise<DeepResult> {
  if (options.dryRun) {
    const plan = await planRequest(host, store, options);
    return "status" in plan ? plan : { status: "dry run", ...plan.extent, request: plan.request.body };
  }
  const apiKey = apiKeyOf(host);
  if (!apiKey) {
    throw new UserError("a deep scan needs ANTHROPIC_API_KEY.\nSet it, or add --dry-run to see what would be sent.");
  }
  const release = await lock(store);
  if (!release) return { status: "busy" };
  try {
    await mineNewReplies(store, options);
    const plan = await planRequest(host, store, options);
    if ("status" in plan) return plan;
    options.onSend?.(plan.extent);
    const exchange = await send(host, store, plan.request, apiKey, plan.extent.baseUrl);
    await mineNewReplies(store, options);
    return { ...plan.extent, ...(await readHistory(store, (history) => reportOn(history, store, exchange), options)) };
  } finally {
    await release().catch(() => undefined);
  }
}

async function lock(store: Store): Promise<(() => Promise<void>) | undefined> {
  createStore(store);
  // A machine that slept loses the lock. The default is to crash, which would lose the reply too.
  const settings = { realpath: false, stale: STALE_LOCK_MS, onCompromised: () => undefined };
  return lockfile.lock(exchangeFolder(store), settings).catch((error: unknown) => {
    if (codeOf(error) !== "ELOCKED") throw error;
    return undefined;
  });
}

/** Has the next read mine again, if a reply was saved that the queue does not show yet. */
function mineNewReplies(store: Store, options: OpenOptions): Promise<void> {
  const replies = readExchanges(store).map(({ id, reply }) => `${id} ${reply.length}`);
  if (replies.length === 0) return Promise.resolve();
  const stamp = shortId(...replies);
  return withHistory(
    store,
    "write",
    async (history) => {
      if ((await readMeta(history, "deep replies")) === stamp) return;
      await writeMeta(history, "derived", undefined);
      await writeMeta(history, "deep replies", stamp);
    },
    options,
  );
}
