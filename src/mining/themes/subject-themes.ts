import { maxBy, once } from "es-toolkit";
import type { History } from "../../history/history.ts";
import stored from "../../model/weights/subjects.json" with { type: "json" };
import { ownSentences } from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";
import { keeping } from "../findings.ts";
import { type SignalledPrompt, spansFamilies } from "../instructions/typed-sentences.ts";
import { clearestQuotes, isQuotable } from "./quotes.ts";
import {
  type Exchange,
  type PushbackSubject,
  readExchanges,
  SUBJECT_TITLES,
  subjectFeatures,
  subjectGuesser,
} from "./subjects.ts";
import type { FoundTheme } from "./themes.ts";

const LEAST_PROMPTS = 3;
const MAX_SENTENCES_TRIED = 5;
/** A quote must show its subject when read alone. */
const LEAST_QUOTE_PROBABILITY = 0.4;
/** "Still broken" is surely about its subject, and says little. Up to this length, a longer quote is a better one. */
const TELLING_BYTES = 50;

interface Reading {
  subject: PushbackSubject;
  quote?: { text: string; merit: number };
}

const guesser = once(() => subjectGuesser(stored.models));
const guess = (exchange: Exchange) => guesser()(subjectFeatures(exchange).view());

/** What a prompt of pushback is about, if that is clear, and the sentence that shows it best. */
export function subjectOf(exchange: Exchange): Reading | null {
  const { subject, probability } = guess(exchange);
  if (probability < stored.thresholds[subject]) return null;
  const quotes = ownSentences({ ...exchange, opensSession: false })
    .filter(({ text }) => isQuotable(text))
    .slice(0, MAX_SENTENCES_TRIED)
    .flatMap(({ text }) => {
      const alone = guess({ text });
      if (alone.subject !== subject || alone.probability < LEAST_QUOTE_PROBABILITY) return [];
      return { text, merit: probability * alone.probability * Math.min(1, Buffer.byteLength(text) / TELLING_BYTES) };
    });
  return { subject, quote: maxBy(quotes, ({ merit }) => merit) };
}

/**
 * Corrections of one kind seldom share their words, so these themes are recognised and not grouped. They leave out
 * the prompts that are `taken`.
 */
export async function subjectThemes(
  history: History,
  prompts: SignalledPrompt[],
  taken: Set<string>,
): Promise<FoundTheme[]> {
  const pushback = prompts.filter(({ id, verdict }) => verdict !== "none" && !taken.has(id));
  const readings = await readSubjects(history, pushback);
  const read = pushback.flatMap((prompt, at) => (readings[at] ? { prompt, ...readings[at] } : []));
  return [...groupBy(read, ({ subject }) => subject)]
    .filter(([, members]) => members.length >= LEAST_PROMPTS && spansFamilies(members))
    .map(([subject, members]) => ({
      title: SUBJECT_TITLES[subject],
      titledBy: "subject",
      prompts: members.map(({ prompt }) => prompt.id),
      quotes: clearestQuotes(members.flatMap(({ prompt, quote }) => (quote ? { prompt: prompt.id, ...quote } : []))),
    }));
}

/** A prompt is read again when its session has changed, since the answer to it may have come. */
async function readSubjects(history: History, prompts: SignalledPrompt[]): Promise<(Reading | null)[]> {
  if (prompts.length === 0) return [];
  const sessions = await history.sql<{ id: string; revision: string }>(
    "SELECT id, revision::VARCHAR AS revision FROM raw.sessions",
  );
  const revisions = new Map(sessions.map(({ id, revision }) => [id, revision]));
  const keyOf = ({ id, session }: SignalledPrompt) => `${id} ${session} ${revisions.get(session)}`;
  return keeping(history, "pushback subjects", prompts, keyOf, async (unread) => {
    const readings = new Map((await readExchanges(history, unread)).map((one) => [one.id, subjectOf(one)]));
    return unread.map(({ id }) => readings.get(id) ?? null);
  });
}
