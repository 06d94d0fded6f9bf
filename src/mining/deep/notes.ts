import type { Store } from "../../home/home.ts";
import { DisjointSets } from "../../text/disjoint-sets.ts";
import { groupBy } from "../../text/group-by.ts";
import { type Exchange, type Note, noteKey } from "./exchange.ts";
import { readExchanges } from "./exchanges.ts";
import { exchangesStamp } from "./folder.ts";

/** The notes of all replies that say one thing. `same` is left with the lessons and written rules that say it too. */
export interface MergedNote extends Note {
  /** Of its first note, so that it outlasts new evidence and new wording. */
  key: string;
  signature: string;
  keys: string[];
  /** Who worded it last. */
  model: string;
  /** Its place among the rules of that reply, which puts the best first. */
  rank: number;
  /** False while one of its notes has yet to be compared with the others. */
  compared: boolean;
}

export function mergeNotes(exchanges: Exchange[]): MergedNote[] {
  const answered = exchanges.filter(({ status }) => status === "answered");
  const notes = answered.flatMap(({ model, compared, notes: own }) =>
    own.map((note, rank) => ({ ...note, key: noteKey(note), model, rank, compared })),
  );
  const firstWith = new Map(notes.map(({ key }, index) => [key, index] as const).reverse());
  const sets = new DisjointSets();
  for (const [index, { key, same, kind }] of notes.entries()) {
    for (const other of [key, ...same].flatMap((one) => firstWith.get(one) ?? [])) {
      if (notes[other]?.kind === kind) sets.join(index, other);
    }
  }
  const sentToMerge = new Set(
    answered.flatMap(({ purpose, known }) => (purpose === "merge" ? Object.values(known) : [])),
  );
  return Array.from(groupBy(notes.entries(), ([index]) => sets.find(index)).values()).flatMap((entries) => {
    const members = entries.map(([, note]) => note);
    const [first, worded] = [members[0], members.findLast(({ solution }) => solution) ?? members.at(-1)];
    const moments = [...new Set(members.flatMap((note) => note.moments))];
    if (!first || !worded || moments.length === 0) return [];
    return {
      ...worded,
      moments,
      key: first.key,
      signature: first.summary.toLowerCase(),
      keys: members.map(({ key }) => key),
      same: [...new Set(members.flatMap(({ same }) => same.filter((key) => !key.startsWith("note:"))))],
      compared: members.every(({ compared }) => compared) || sentToMerge.has(first.key),
    };
  });
}

export interface Reading {
  moment: string;
  verdict: "correction" | "failure" | "none";
  repeat: boolean;
  /** False for a moment that was not worth sending. */
  sent: boolean;
  topic?: string;
}

/** What a model made of each moment of the conversations that it has read. The latest reply decides. */
function readingsOf(exchanges: Exchange[], notes: MergedNote[]): Reading[] {
  const topics = notes.filter(({ kind }) => kind === "topic");
  const topicOf = new Map(topics.flatMap(({ moments, summary }) => moments.map((id) => [id, summary] as const)));
  const readings = new Map<string, Reading>();
  for (const exchange of exchanges.filter(({ status }) => status === "answered")) {
    const [corrections, reports, repeats] = [
      new Set(exchange.corrections),
      new Set(exchange.failureReports),
      new Set(exchange.repeats),
    ];
    for (const moment of exchange.passedOver)
      readings.set(moment, { moment, verdict: "none", repeat: false, sent: false });
    for (const moment of exchange.lines.flat()) {
      const verdict = corrections.has(moment) ? "correction" : reports.has(moment) ? "failure" : "none";
      const repeat = verdict !== "none" && repeats.has(moment);
      readings.set(moment, { moment, verdict, repeat, sent: true, topic: topicOf.get(moment) });
    }
  }
  return [...readings.values()];
}

/** All that the deep scans so far have said. */
export interface DeepReading {
  stamp: string;
  notes: MergedNote[];
  readings: Reading[];
  /** The moments that a large model has read, and compared with all the others. */
  closelyRead: Set<string>;
}

export function readDeepReading(store: Store): DeepReading {
  const stamp = exchangesStamp(store);
  const exchanges = readExchanges(store);
  const notes = mergeNotes(exchanges);
  const trusted = notes.every(({ compared }) => compared) ? exchanges : [];
  const closelyRead = trusted.flatMap(({ status, local, lines, passedOver }) =>
    status === "answered" && !local ? [...lines.flat(), ...passedOver] : [],
  );
  return { stamp, notes, readings: readingsOf(exchanges, notes), closelyRead: new Set(closelyRead) };
}
