import { randomUUID } from "node:crypto";
import type { Host, Store } from "../home/home.ts";
import { type Exchange, readExchanges, removeExchange, writeExchange } from "../mining/deep/exchanges.ts";
import { forgetDeep } from "./forget-deep.ts";
import type { Request } from "./request.ts";

/** Sends a request, and saves its reply before anything is made of it. */
export async function send(
  host: Host,
  store: Store,
  { body, families }: Request,
  apiKey: string,
  baseUrl: string,
): Promise<Exchange> {
  const { askModel } = await import("./ask-model.ts");
  const at = host.now().toISOString();
  const claim: Exchange = {
    id: `${at.replace(/\D/g, "")}-${randomUUID().slice(0, 8)}`,
    at,
    model: body.model,
    pitfalls: families.flatMap(({ pitfalls }) => pitfalls.map(({ id }) => id)),
    passedOver: families.flatMap(({ passedOver }) => passedOver),
    ...{ stopReason: null, reply: "", inputTokens: 0, outputTokens: 0 },
  };
  // Written first: it proves that a reply can be saved, and a scan that is killed is not paid for again.
  writeExchange(store, claim);
  const answer = await askModel(body, apiKey, baseUrl).catch((error: unknown) => {
    removeExchange(store, claim);
    throw error;
  });
  const exchange = { ...claim, ...answer };
  const forgotten = forgottenSince(store, claim);
  writeExchange(store, exchange);
  if (forgotten.size > 0) forgetDeep(store, forgotten);
  return exchange;
}

/** `forget` can run while the reply is on its way, and takes its moments out of the claim. */
function forgottenSince(store: Store, claim: Exchange): Set<string> {
  try {
    const left = new Set(readExchanges(store).find(({ id }) => id === claim.id)?.pitfalls);
    return new Set(claim.pitfalls.filter((id) => !left.has(id)));
  } catch {
    // Nothing may stand between a paid reply and the disk. The next read reports the fault.
    return new Set();
  }
}
