import { type Listed, listedMoment, listFigure } from "../../audit/list-figure.ts";
import type { Selector } from "../../audit/selector.ts";
import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import type { Store } from "../../home/home.ts";
import { readQueue } from "../../queue/queue.ts";

/** The moments behind an audit's figure, those with one fate in the ledger, or just these. */
export type MomentSource = { selector: Selector } | { fate: string } | { ids: string[] };

const EXCERPT_CHARS = 300;
const CHARS_BEFORE_MATCH = 20;

/** Latest first. */
export async function listMoments(history: History, store: Store, source: MomentSource): Promise<Listed[]> {
  if ("selector" in source) return (await listFigure(history, store, source.selector)).reverse();
  const ids = "ids" in source ? source.ids : await withFate(history, store, source.fate);
  return (await findMoments(history, ids)).map(listedMoment).reverse();
}

async function withFate(history: History, store: Store, fate: string): Promise<string[]> {
  const { ledger } = await readQueue(history, store);
  return ledger
    .filter((entry) => fate === (entry.fate === "dropped" ? entry.reason : entry.fate))
    .map(({ moment }) => moment);
}

/** A part of the moments whose whole text holds `search`, each cut to what a line can show of the match. */
export function searchMoments(moments: Listed[], search: string, from: number, count: number) {
  const wanted = search.toLowerCase();
  const found = moments.filter(({ text, label, project }) =>
    `${label} ${project} ${text}`.toLowerCase().includes(wanted),
  );
  const part = found.slice(from, from + count).map((moment) => {
    const start = Math.max(0, moment.text.toLowerCase().indexOf(wanted) - CHARS_BEFORE_MATCH);
    return { ...moment, text: (start > 0 ? "…" : "") + moment.text.slice(start, start + EXCERPT_CHARS) };
  });
  return { total: found.length, part };
}
