import { readPastSessions } from "../backtest/past-sessions.ts";
import type { OpenOptions } from "../history/open.ts";
import type { Host, Store } from "../home/home.ts";
import { writtenRules } from "../lessons/files/written-rules.ts";
import { readDecisions } from "../lessons/journal.ts";
import type { Exchange } from "../mining/deep/exchange.ts";
import { readExchanges } from "../mining/deep/exchanges.ts";
import { mergeNotes } from "../mining/deep/notes.ts";
import { readHistory } from "../scan/derive/current.ts";
import { knownNote, knownRules } from "./known.ts";
import { readLines } from "./lines.ts";
import { type Limits, mergingRequests, type Request, readingRequests } from "./request.ts";

export interface PlanOptions extends OpenOptions {
  /** Also send what was paid for and got no usable reply. */
  retry?: boolean;
}

/** The requests that would read what is new, or else compare what was read. The history is closed when this returns. */
export async function planRequests(
  purpose: Exchange["purpose"],
  { host, store }: { host: Host; store: Store },
  limits: Limits,
  options: PlanOptions,
): Promise<Request[]> {
  const exchanges = readExchanges(store);
  const paid = exchanges.filter(({ status }) => (options.retry ? status === "answered" : status !== "written"));
  const done = new Set<string>();
  for (const { lines, passedOver, reopened } of paid) {
    for (const id of [...lines.flat(), ...passedOver]) done.add(id);
    for (const id of reopened) done.delete(id);
  }
  const notes = mergeNotes(exchanges).sort((a, b) => b.moments.length - a.moments.length);
  if (purpose === "merge" && (notes.length < 2 || notes.every(({ compared }) => compared))) return [];

  return readHistory(
    store,
    async (history) => {
      const written = writtenRules(await readPastSessions(history)).map(({ text }) => text);
      const rules = knownRules(readDecisions(store), written);
      if (purpose === "merge") {
        const requests = mergingRequests(notes, rules, limits.tokens, host.userHome);
        return requests.filter(({ exchange }) => !paid.some(({ id }) => id === exchange.id));
      }
      const lines = await readLines(history, (id) => !done.has(id), host.userHome);
      // Where there is no room for all, the instruction files go last: the queue compares drafts with them anyway.
      const known = [...rules, ...notes.map(knownNote)].sort(
        (a, b) => +(a.kind === "written") - +(b.kind === "written"),
      );
      return readingRequests(lines, known, limits, host.userHome);
    },
    options,
  );
}

/** The number of prompts and failures that were paid for, and got no usable reply. */
export function heldLines(store: Store): number {
  const exchanges = readExchanges(store).filter(({ status }) => status !== "written");
  const held = new Set(exchanges.flatMap(({ lines }) => lines.flat()));
  for (const { status, lines, passedOver } of exchanges) {
    if (status === "answered") for (const id of [...lines.flat(), ...passedOver]) held.delete(id);
  }
  return held.size;
}
