import { randomBytes } from "node:crypto";
import { appendFileSync } from "node:fs";
import { once } from "es-toolkit";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { readProjects } from "../projects/known-projects.ts";
import { parseObject } from "../text/parse-object.ts";
import { UserError } from "../text/user-error.ts";
import { followScope } from "./find-scopes.ts";
import { type Decision, type Entry, entrySchema, JOURNAL_VERSION, upgradeEntry } from "./journal-entry.ts";
import { type Decisions, foldJournal } from "./journal-fold.ts";
import { withJournalLock } from "./journal-lock.ts";
import type { Scope } from "./scope.ts";

export type { Decision, Entry, Forgotten, Relabel } from "./journal-entry.ts";
export type { Decisions } from "./journal-fold.ts";

export interface Journal {
  entries: Entry[];
  /** The numbers, from 1, of the lines that could not be read. */
  brokenLines: number[];
  /** Whether a write was cut short, so that the last line has no end. */
  unfinished: boolean;
}

/** Each rule's projects go by their present names and ids, unless `asWritten`. */
export function readJournal(store: Store, { asWritten = false } = {}): Journal {
  const text = readText(store.journal) ?? "";
  const journal: Journal = { entries: [], brokenLines: [], unfinished: text !== "" && !text.endsWith("\n") };
  const known = once(() => readProjects(store));
  const followed = (scopes: Scope[]) => scopes.map((one) => followScope(one, known()));
  function inTodaysProjects(entry: Entry): Entry {
    if ("rule" in entry && entry.rule) {
      return { ...entry, rule: { ...entry.rule, scopes: followed(entry.rule.scopes) } };
    }
    return entry.action === "test" && entry.scopes ? { ...entry, scopes: followed(entry.scopes) } : entry;
  }
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const written = parseObject<{ v?: unknown }>(line);
    if (Number(written?.v) > JOURNAL_VERSION) {
      throw new UserError(`${store.journal} was written by a newer toldyou.\nUpgrade toldyou to use it.`);
    }
    const { data } = entrySchema.safeParse(written && upgradeEntry(written));
    if (data) journal.entries.push(asWritten ? data : inTodaysProjects(data));
    else journal.brokenLines.push(index + 1);
  }
  return journal;
}

export function readDecisions(store: Store): Decisions {
  return foldJournal(readJournal(store).entries);
}

/**
 * Appends a decision, which is on disk when this returns. Given as a function, it is made under the lock from
 * the decisions so far, so that what it checked still holds when it is written.
 */
export function record<Made extends Decision>(
  store: Store,
  decision: Made | ((soFar: Decisions) => Made),
  now: Date,
): Entry & Made {
  return withJournalLock(store, () => {
    const journal = readJournal(store);
    const entry = entryOf(typeof decision === "function" ? decision(foldJournal(journal.entries)) : decision, now);
    append(store, journal, [entry]);
    return entry;
  });
}

/** Like `record`, for many decisions in one write. */
export function recordAll(store: Store, decide: (soFar: Decisions) => Decision[], now: Date): Entry[] {
  return withJournalLock(store, () => {
    const journal = readJournal(store);
    const entries = decide(foldJournal(journal.entries)).map((decision) => entryOf(decision, now));
    if (entries.length > 0) append(store, journal, entries);
    return entries;
  });
}

/** Replaces the whole journal, to purge what must be forgotten. Broken lines go too: nobody can tell what they hold. */
export function rewriteJournal(store: Store, change: (entries: Entry[]) => Entry[]): void {
  withJournalLock(store, () => {
    writeFileAtomic.sync(store.journal, lines(change(readJournal(store).entries)), { mode: PRIVATE_FILE });
  });
}

/** Like `rewriteJournal`, on the entries as they are written. Broken lines move to the end, for the person to mend. */
export function reorderJournal(store: Store, change: (entries: Entry[]) => Entry[]): void {
  withJournalLock(store, () => {
    const before = readText(store.journal) ?? "";
    const { entries, brokenLines } = readJournal(store, { asWritten: true });
    const written = before.split("\n");
    const after = lines(change(entries)) + brokenLines.map((line) => `${written[line - 1]}\n`).join("");
    if (after !== before) writeFileAtomic.sync(store.journal, after, { mode: PRIVATE_FILE });
  });
}

export function entryOf<Made extends Decision>(decision: Made, now: Date): Entry & Made {
  const stamp = { v: JOURNAL_VERSION, id: randomBytes(8).toString("hex"), at: now.toISOString() } as const;
  const entry = { ...stamp, ...decision };
  // An entry that fails the schema would be skipped on reading, so it is refused before it is written.
  return Object.assign(entry, entrySchema.parse(entry));
}

function append(store: Store, { unfinished }: Journal, entries: Entry[]): void {
  appendFileSync(store.journal, (unfinished ? "\n" : "") + lines(entries), { mode: PRIVATE_FILE, flush: true });
}

function lines(entries: Entry[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join("");
}
