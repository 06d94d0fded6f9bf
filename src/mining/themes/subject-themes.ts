import { maxBy, once } from "es-toolkit";
import type { History } from "../../history/history.ts";
import stored from "../../model/weights/subjects.json" with { type: "json" };
import { ownSentences } from "../../signals/instructions/sentence-signals.ts";
import { groupBy } from "../../text/group-by.ts";
import { setApart } from "../../text/own-words.ts";
import { keeping } from "../findings.ts";
import type { SignalledPrompt } from "../instructions/typed-sentences.ts";
import { clearestQuotes, isQuotable } from "./quotes.ts";
import {
  type Exchange,
  type PushbackSubject,
  readExchanges,
  SUBJECT_TITLES,
  subjectFeatures,
  subjectGuesser,
} from "./subjects.ts";
import { type FoundTheme, LEAST_THEME_PROMPTS } from "./themes.ts";

/** A subject and a theme that each have this share of their prompts in the other are one matter. */
const SAME_SHARE = 0.5;
const MAX_SENTENCES_TRIED = 5;
/** A quote must show its subject when read alone. */
const LEAST_QUOTE_PROBABILITY = 0.25;
/** "Still broken" is surely about its subject, and says little. Up to this length, a longer quote is a better one. */
const TELLING_BYTES = 50;
/** Beside a paste, what looks like the person's sentence is often one more line of the log. */
const BESIDE_PASTE = 0.3;

/** The commonest subject says the least, so the part of it that came with a log has a title of its own. */
const PASTED_ERRORS = "Errors that you had to paste back";

interface Reading {
  subject: PushbackSubject;
  title: string;
  quote?: { text: string; merit: number };
}

const guesser = once(() => subjectGuesser(stored.models));
const guess = (exchange: Exchange) => guesser()(subjectFeatures(exchange).view());

/** What a prompt of pushback is about, if that is clear, and the sentence that shows it best. */
export function subjectOf(exchange: Exchange, reportsFailure = false): Reading | null {
  const { subject: likeliest, probability } = guess(exchange);
  const isClear = probability >= stored.thresholds[likeliest];
  if (!isClear && !reportsFailure) return null;
  const subject = isClear ? likeliest : "broken";
  const { pasted } = setApart(exchange.text, exchange);
  const title = subject === "broken" && pasted ? PASTED_ERRORS : SUBJECT_TITLES[subject];
  const trust = probability * (pasted ? BESIDE_PASTE : 1);
  const quotes = ownSentences({ ...exchange, opensSession: false })
    .filter(({ text }) => isQuotable(text))
    .slice(0, MAX_SENTENCES_TRIED)
    .flatMap(({ text, sentences }) => {
      const alone = guess({ text });
      if (alone.subject !== subject || alone.probability < LEAST_QUOTE_PROBABILITY) return [];
      const length = Math.min(1, Buffer.byteLength(text) / TELLING_BYTES);
      // In a long prompt, a sentence can be on the subject and no complaint: "the tests all pass".
      return { text, merit: (trust * alone.probability * length) / Math.sqrt(sentences) };
    });
  return { subject, title, quote: maxBy(quotes, ({ merit }) => merit) };
}

/**
 * Adds the subjects to the themes in the person's own words, which say more and so keep their prompts. Corrections of
 * one kind seldom share their words, so subjects are recognised and not grouped.
 */
export async function withSubjects(
  history: History,
  prompts: SignalledPrompt[],
  worded: FoundTheme[],
): Promise<FoundTheme[]> {
  const pushback = prompts.filter(({ verdict }) => verdict !== "none");
  const readings = await readSubjects(history, pushback);
  const read = pushback.flatMap((prompt, at) => (readings[at] ? { prompt, ...readings[at] } : []));
  const taken = new Set(worded.flatMap((theme) => theme.prompts));
  const themes = worded.map((theme) => ({ ...theme }));
  for (const [title, all] of groupBy(read, (one) => one.title)) {
    const members = all.filter(({ prompt }) => !taken.has(prompt.id));
    const ids = members.map(({ prompt }) => prompt.id);
    const same = themes.find((theme) => {
      const shared = all.filter(({ prompt }) => taken.has(prompt.id) && theme.prompts.includes(prompt.id)).length;
      return shared >= SAME_SHARE * Math.max(all.length, theme.prompts.length);
    });
    if (same) {
      const joined = new Set([...same.prompts, ...ids]);
      same.prompts = prompts.flatMap(({ id }) => (joined.has(id) ? id : []));
    } else if (members.length >= LEAST_THEME_PROMPTS) {
      const quotes = members.flatMap(({ prompt, quote }) => (quote ? { prompt: prompt.id, ...quote } : []));
      themes.push({
        title,
        titledBy: "subject",
        prompts: ids,
        quotes: clearestQuotes(quotes),
      });
    }
  }
  return themes;
}

/** A prompt is read again when its session has changed, since the answer to it may have come. */
async function readSubjects(history: History, prompts: SignalledPrompt[]): Promise<(Reading | null)[]> {
  if (prompts.length === 0) return [];
  const sessions = await history.sql<{ id: string; revision: string }>(
    "SELECT id, revision::VARCHAR AS revision FROM raw.sessions",
  );
  const revisions = new Map(sessions.map(({ id, revision }) => [id, revision]));
  const keyOf = ({ id, session, verdict }: SignalledPrompt) => `${id} ${session} ${revisions.get(session)} ${verdict}`;
  return keeping(history, "pushback subjects", prompts, keyOf, async (unread) => {
    const exchanges = new Map((await readExchanges(history, unread)).map((one) => [one.id, one]));
    return unread.map(({ id, verdict }) => {
      const exchange = exchanges.get(id);
      return exchange ? subjectOf(exchange, verdict === "failure") : null;
    });
  });
}
