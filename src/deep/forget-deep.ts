import type { Store } from "../home/home.ts";
import { type Exchange, readExchanges, removeExchange, writeExchange } from "../mining/deep/exchanges.ts";
import { readReply, referenceTo } from "../mining/deep/reply.ts";

/** Removes the rules that a model drew from these moments. Call it before the history is mined again. */
export function forgetDeep(store: Store, moments: Set<string>): void {
  for (const exchange of readExchanges(store)) {
    if (![...exchange.pitfalls, ...exchange.passedOver].some((id) => moments.has(id))) continue;
    const left = withoutMoments(exchange, moments);
    if (left.pitfalls.length > 0) writeExchange(store, left);
    else removeExchange(store, exchange);
  }
}

function withoutMoments(exchange: Exchange, moments: Set<string>): Exchange {
  const { rules, others } = readReply(exchange);
  const pitfalls = exchange.pitfalls.filter((id) => !moments.has(id));
  const remaining = new Set(pitfalls.map(referenceTo));
  const gone = new Set(exchange.pitfalls.filter((id) => moments.has(id)).map(referenceTo));
  const isClean = (cited: string[]) => cited.some((one) => remaining.has(one)) && !cited.some((one) => gone.has(one));
  const reply = JSON.stringify({ rules: rules.filter((rule) => isClean(rule.pitfalls)), others });
  return { ...exchange, pitfalls, passedOver: exchange.passedOver.filter((id) => !moments.has(id)), reply };
}
