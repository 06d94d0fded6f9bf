import { type Listed, listedMoment, listFigure } from "../../audit/list-figure.ts";
import type { Selector } from "../../audit/selector.ts";
import type { History } from "../../history/history.ts";
import { findMoments } from "../../history/moments.ts";
import type { Store } from "../../home/home.ts";
import { readThemes } from "../../mining/themes/themes.ts";
import { readQueue } from "../../queue/queue.ts";
import { passageAbout } from "./passage.ts";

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

/** The words that a theme's prompts share. A general subject's title is not among them. */
export async function topicOf(history: History, source: MomentSource): Promise<string> {
  const id = "selector" in source && source.selector.list === "prompts" && source.selector.theme;
  const theme = id ? (await readThemes(history)).find((one) => one.id === id) : undefined;
  return theme && theme.titledBy !== "subject" ? theme.title : "";
}

/** A part of the moments whose whole text holds `search`, each cut to what a line can show of the match or the topic. */
export function searchMoments(
  { moments, topic }: { moments: Listed[]; topic: string },
  { search, from, count }: { search: string; from: number; count: number },
) {
  const wanted = search.toLowerCase();
  const found = moments.filter(({ text, label, project }) =>
    `${label} ${project} ${text}`.toLowerCase().includes(wanted),
  );
  const part = found.slice(from, from + count).map((moment) => {
    const text = topic && !search ? passageAbout(topic, moment.text) : fromMatch(moment.text, wanted);
    return { ...moment, text: text.slice(0, EXCERPT_CHARS) };
  });
  return { total: found.length, part };
}

/** From a word shortly before the match. */
function fromMatch(text: string, wanted: string): string {
  const start = text.toLowerCase().indexOf(wanted) - CHARS_BEFORE_MATCH;
  if (start <= CHARS_BEFORE_MATCH) return text;
  return `…${text.slice(start + text.slice(start, start + CHARS_BEFORE_MATCH).search(/\s/) + 1)}`;
}
