import { once } from "es-toolkit";
import { actReader, clauseWords } from "../../model/acts.ts";
import stored from "../../model/weights/subjects.json" with { type: "json" };
import { append } from "../../text/group-by.ts";
import { shortId } from "../../text/short-id.ts";
import type { Remember } from "../findings.ts";
import { type SignalledPrompt, spansFamilies } from "../instructions/typed-sentences.ts";
import { clearestQuotes } from "./quotes.ts";
import type { FoundTheme } from "./themes.ts";

type Subject = keyof typeof stored.subjects;

/** What people push back about, whatever their project. Each is learnt from scripts/train/examples/subjects/. */
const TITLES: Record<Subject, string> = {
  checks: "Failing tests, builds or lint",
  deleting: "Deleting without being asked",
  excess: "Doing more than is needed",
  git: "Commits and branches",
  guessing: "Guessing instead of checking",
  hasty: "Editing before discussing",
  looks: "How it looks: colour, size and layout",
  omission: "Leaving part of the job out",
  reuse: "Not following the existing code",
  sending: "Pushing without being asked",
  unasked: "Changes that you did not ask for",
  undo: "Changes that had to be undone",
  unfixed: "Fixes that did not work",
};

/** Chosen by reading real pushback: below this, most sentences share only small words with a subject. */
const LEAST_STRENGTH = 0.55;
const LEAST_PROMPTS = 3;
/** A prompt with more is mostly a plan or a paste, and one sentence of it says little of why it was typed. */
const MAX_SENTENCES = 12;

const reader = once(() => actReader(stored.subjects));

export function subjectOf(text: string): { subject: Subject; strength: number } {
  const { anywhere } = reader().read(clauseWords(text));
  const strength = Math.max(...anywhere);
  return { subject: reader().names[anywhere.indexOf(strength)] as Subject, strength };
}

/** Corrections of one kind seldom share their words, so these themes are recognised and not grouped. */
export function subjectThemes(
  prompts: SignalledPrompt[],
  remember: Remember = (_, workOut) => workOut(),
): FoundTheme[] {
  const bySubject = new Map<Subject, { prompt: SignalledPrompt; text: string; strength: number }[]>();
  for (const prompt of prompts) {
    if (prompt.verdict === "none") continue;
    const texts = new Set(
      prompt.sentences.flatMap(({ clauseOf, text, sentences }) =>
        sentences > MAX_SENTENCES ? [] : (clauseOf ?? text),
      ),
    );
    const found = remember(`subjects ${shortId(...texts)}`, () =>
      [...texts].map((text) => ({ text, ...subjectOf(text) })).filter(({ strength }) => strength >= LEAST_STRENGTH),
    );
    for (const { subject, ...sentence } of found) append(bySubject, subject, { prompt, ...sentence });
  }
  return [...bySubject].flatMap(([subject, sentences]): FoundTheme | [] => {
    const ids = [...new Set(sentences.map(({ prompt }) => prompt.id))];
    if (ids.length < LEAST_PROMPTS || !spansFamilies(sentences)) return [];
    const quotes = clearestQuotes(
      sentences.map(({ prompt, text, strength }) => ({ prompt: prompt.id, text, merit: strength })),
    );
    return { title: TITLES[subject], titledBy: "subject", prompts: ids, quotes };
  });
}
