import { mapValues, once } from "es-toolkit";
import type { Store } from "../../home/home.ts";
import { type Exchange, noteKey, writtenKey } from "./exchange.ts";
import { readExchanges, writeExchange } from "./exchanges.ts";
import { mergeNotes } from "./notes.ts";

/** Removes what a model drew from these moments. Call it before the history is mined again. */
export function forgetDeep(store: Store, moments: Set<string>): void {
  const exchanges = readExchanges(store);
  // A note that was merged with one about a forgotten moment may have taken over its words.
  const tainted = mergeNotes(exchanges).filter((note) => note.moments.some((id) => moments.has(id)));
  const notes = new Set(tainted.flatMap(({ keys }) => keys));
  // All are written: a file of version 1 holds its reply's whole text, of which the notes are only a part.
  for (const exchange of exchanges) writeExchange(store, without(exchange, moments, notes));
}

function without(exchange: Exchange, moments: Set<string>, notes: Set<string>): Exchange {
  const kept = (ids: string[]) => ids.filter((id) => !moments.has(id));
  const removed = exchange.notes.filter((note) => notes.has(noteKey(note)));
  return {
    ...exchange,
    // An emptied line stays, since a reply that is still on its way cites lines by their numbers.
    lines: exchange.lines.map(kept),
    passedOver: kept(exchange.passedOver),
    reopened: kept([...new Set([...exchange.reopened, ...removed.flatMap((note) => note.moments)])]),
    known: Object.fromEntries(Object.entries(exchange.known).map(([label, key]) => [label, notes.has(key) ? "" : key])),
    corrections: kept(exchange.corrections),
    failureReports: kept(exchange.failureReports),
    repeats: kept(exchange.repeats),
    // A test can quote a command of any line that was sent with it.
    tests: exchange.lines.flat().some((id) => moments.has(id)) ? [] : exchange.tests,
    notes: exchange.notes.filter((note) => !removed.includes(note)),
  };
}

/** Removes the tests that a model proposed for any written rule but these, also from replies still on their way. */
export function forgetTests(store: Store, remainingRules: () => string[]): void {
  const remaining = once(() => new Set(remainingRules().map(writtenKey)));
  const isGone = (key: string) => key.startsWith("written:") && !remaining().has(key);
  for (const exchange of readExchanges(store)) {
    const known = mapValues(exchange.known, (key) => (isGone(key) ? "" : key));
    writeExchange(store, { ...exchange, known, tests: exchange.tests.filter(({ key }) => !isGone(key)) });
  }
}
