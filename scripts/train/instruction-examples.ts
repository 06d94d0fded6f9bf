import { maxBy, memoize, once } from "es-toolkit";
import type { Verdict } from "../../src/history/moments.ts";
import type { PromptRow } from "../../src/mining/instructions/typed-sentences.ts";
import { termIndex } from "../../src/model/terms.ts";
import type { Place } from "../../src/signals/instructions/features.ts";
import { ownSentences } from "../../src/signals/instructions/sentence-signals.ts";
import { groupBy } from "../../src/text/group-by.ts";
import { shortId } from "../../src/text/short-id.ts";
import { words } from "../../src/text/tokens.ts";
import type { LabelledHistory, PromptLabel } from "./corpus.ts";
import { writtenLines as linesIn } from "./written-lines.ts";

// The shipped detector has seen these prompts. On other people's it finds about this share of the pushback, and takes
// about this share of the rest for pushback, so the labels are spoiled to match.
const DETECTOR = { finds: 0.68, mistakes: 0.09 };
const GRAM_CHARS = 6;

export type Span = [start: number, end: number];

export interface ExampleSentence extends Place {
  text: string;
  terms: number[];
  /** It holds the words that the labels quote as the prompt's preference. */
  quoted: boolean;
  /** Where, if the quote lies whole in it. */
  quote?: Span;
  /** The lessons that it says, of those that its prompt is a member of. */
  lessons: Lesson[];
}

export interface ExamplePrompt extends PromptRow {
  file: string;
  label: PromptLabel | undefined;
  lessons: Lesson[];
  own: ExampleSentence[];
}

export interface Lesson {
  rule: string;
  members: string[];
}

export interface ExampleHistory {
  name: string;
  /** An invented history has none. */
  owner: string | undefined;
  prompts: ExamplePrompt[];
  lessons: Lesson[];
}

/** From 0 to 1, and always the same for one text. */
export const chanceOf = (...parts: (string | number)[]) => Number.parseInt(shortId(...parts).slice(0, 6), 16) / 2 ** 24;

export async function readExampleHistory(history: LabelledHistory): Promise<ExampleHistory> {
  const lessons = history.lessons.filter(({ kind }) => kind === "instruction");
  const { rows, places } = await history.read(async (open) => ({
    rows: await open.query<PromptRow>("instructions/prompts"),
    places: await open.sql<{ id: string; file: string; line: number }>(
      "SELECT id, file, line FROM raw.placed WHERE kind = 'prompt'",
    ),
  }));
  const placeOf = new Map(places.map((place) => [place.id, place]));
  const prompts = rows.map((row): ExamplePrompt => {
    const place = placeOf.get(row.id) ?? { file: "", line: 0 };
    const label = history.promptAt(place);
    const own = ownSentences(row)
      .map((one) => ({
        ...one,
        terms: words(one.text).map(termIndex),
        lessons: [],
        ...quoteIn(one.text, label?.quote),
      }))
      .filter(({ terms }) => terms.length > 0);
    const said = lessons.filter(({ members }) => members.includes(label?.id ?? ""));
    return { ...row, verdict: spoiled(label), file: place.file, label, own, lessons: said };
  });
  for (const lesson of lessons) markSentences(lesson, prompts);
  return { name: history.name, owner: history.owner, prompts, lessons };
}

function spoiled(label: PromptLabel | undefined): Verdict {
  const { id = "", verdict = "none" } = label ?? {};
  if (verdict === "correction" || verdict === "failure") return chanceOf(id) < DETECTOR.finds ? verdict : "none";
  return chanceOf(id) < DETECTOR.mistakes ? "correction" : "none";
}

function quoteIn(sentence: string, quote: string | null | undefined): { quoted: boolean; quote?: Span } {
  if (!quote) return { quoted: false };
  const start = sentence.indexOf(quote);
  if (start >= 0) return { quoted: true, quote: [start, start + quote.length] };
  const gramsOf = (text: string) =>
    new Set(Array.from(text.slice(GRAM_CHARS - 1), (_, at) => text.slice(at, at + GRAM_CHARS)));
  const [ours, theirs] = [gramsOf(sentence), gramsOf(quote)];
  const shared = [...ours].filter((gram) => theirs.has(gram)).length;
  return { quoted: ours.size > 4 && shared >= 0.6 * Math.min(ours.size, theirs.size) };
}

/** The labels name prompts. In each, the lesson's sentence is the one most like its rule and its other prompts. */
function markSentences(lesson: Lesson, prompts: ExamplePrompt[]): void {
  const all = prompts.flatMap(({ own }) => own);
  const members = prompts.filter(({ lessons }) => lessons.includes(lesson));
  const inHistory = countTerms(all.map(({ terms }) => terms));
  const inLesson = countTerms(members.map(({ own }) => own.flatMap(({ terms }) => terms)));
  const inRule = new Set(words(lesson.rule).map(termIndex));
  const merit = ({ terms, quoted }: ExampleSentence) => {
    let sum = 0;
    for (const term of new Set(terms)) {
      const shared = (inLesson(term) - 1) / Math.max(1, members.length - 1) + Number(inRule.has(term));
      sum += Math.log(all.length / inHistory(term)) ** 2 * shared;
    }
    return (sum / Math.sqrt(terms.length + 8)) * (quoted ? 2 : 1);
  };
  for (const { own } of members) own.toSorted((a, b) => merit(b) - merit(a))[0]?.lessons.push(lesson);
}

/** Gives the number of lists that hold a term. */
export function countTerms(lists: number[][]): (term: number) => number {
  const holders = groupBy(
    lists.flatMap((terms) => [...new Set(terms)]),
    (term) => term,
  );
  return (term) => holders.get(term)?.length ?? 0;
}

const linesOf = (name: string) => linesIn(`${name}.txt`);

/** Model-written wordings of one thing. */
export interface WrittenLine {
  kind: "instruction" | "routine" | "remark" | "task";
  wordings: { text: string; isRule: boolean }[];
}

const lineOf = (kind: WrittenLine["kind"], line: string): WrittenLine => ({
  kind,
  wordings: line
    .split(" | ")
    .map((text) => ({ text: text.replace(/^~/, ""), isRule: kind === "instruction" && !text.startsWith("~") })),
});

export function writtenLines(): WrittenLine[] {
  return (["instruction", "routine", "remark", "task"] as const).flatMap((kind) =>
    linesOf(`${kind}s`).map((line) => lineOf(kind, line)),
  );
}

/** Wordings that share few words. They teach topics, but would teach the other models that no word is key. */
export const paraphrases = () => linesOf("paraphrases").map((line) => lineOf("instruction", line));

/** A sentence in which brackets mark the rule, if it holds one. */
function bracketed(line: string): { text: string; rule: Span | null } {
  const rule: Span | null = line.includes("[") ? [line.indexOf("["), line.indexOf("]") - 1] : null;
  return { text: line.replace(/^~|[[\]]/g, ""), rule };
}

export function standingOrders() {
  const written = linesOf("standing-orders").flatMap((line) => line.split(" | "));
  return written.map((line) => ({ ...bracketed(line), isStanding: !line.startsWith("~") }));
}

export function typedRules() {
  const written = linesOf("typed-rules").flatMap((line) => line.split(" | "));
  return written.map((line) => ({ ...bracketed(line), instructs: /^~|\[/.test(line) }));
}

export const trimmedRules = () => [...linesOf("trimmed-rules").map(bracketed), ...standingOrders(), ...typedRules()];

interface WordingLabel {
  /** The part that could be accepted as a rule. */
  rule: Span | null;
  /** It asks for a way of working, whether or not it holds a rule. */
  instructs: boolean;
}

/** Gives how a corpus sentence was labelled, or undefined if it was not read. */
export const labelledWordings = once((): ((sentence: string) => WordingLabel | undefined) => {
  const labels = new Map<string, WordingLabel>();
  for (const entry of linesOf("accepted-wordings").flatMap((line) => line.split(" "))) {
    const [hash = "", start, end] = entry.split(/[:-]/);
    const rule: Span | null = start ? [Number(start), Number(end)] : null;
    labels.set(hash.slice(-8), { rule, instructs: rule !== null || hash.startsWith("~") });
  }
  return memoize((sentence: string) => labels.get(shortId(sentence).slice(0, 8)));
});

/** Gives whether a corpus sentence was labelled as a standing order, or undefined if it was not read. */
export function labelledStanding(): (sentence: string) => boolean | undefined {
  const entries = linesOf("labelled-standing").flatMap((line) => line.split(" "));
  const labels = new Map(entries.map((entry) => [entry.slice(-8), !entry.startsWith("~")]));
  return (sentence) => labels.get(shortId(sentence).slice(0, 8));
}

const TASK_OPENING = ["Build the", "Speed up the", "Why is there no", "Redesign the"];

/**
 * Small histories made of the written lines. The corpus has none in which a few plain rules are most of what was typed,
 * and a new user's history is like that.
 */
export function inventedHistories(lines: WrittenLine[], count: number, seed: number): ExampleHistory[] {
  return Array.from({ length: count }, (_, number) => {
    let draws = 0;
    const draw = (below: number) => Math.floor(chanceOf(seed, number, draws++) * below);
    const pick = <Item>(items: Item[]) => items[draw(items.length)] as Item;
    const families = 2 + draw(8);
    const days = pick([0.01, 0.5, 1, 5]);
    const prompts: ExamplePrompt[] = [];
    const add = (text: string, family: number, lessons: Lesson[], verdict: Verdict, opensSession = false) => {
      const id = `${prompts.length}`;
      const where = {
        session: `${family}`,
        family: `${family}`,
        file: `${family}`,
        project: "",
        position: prompts.length,
      };
      prompts.push({
        id,
        text,
        ...where,
        day: family * days,
        verdict,
        opensSession,
        lessons,
        label: undefined,
        own: [],
      });
    };
    for (let family = 0; family < families; family++) {
      add(`${pick(TASK_OPENING)} ${shortId(seed, number, family).slice(0, 6)}`, family, [], "none", true);
    }
    const lessons: Lesson[] = [];
    const ofKind = (wanted: boolean) => lines.filter(({ kind }) => (kind === "instruction") === wanted);
    const recurring = new Set([true, true, false, false].slice(draw(2)).map((is) => pick(ofKind(is))));
    // Two different requests, each said once, can share most of their words.
    const others = lines.filter((line) => line.kind !== "remark" && !recurring.has(line));
    const first = pick(others);
    const { text } = pick(first.wordings);
    const shares = (other: string) => words(other).filter((word) => words(text).includes(word)).length;
    const rivals = others.flatMap((line) => (line === first ? [] : line.wordings.map((one) => one.text)));
    const rival = maxBy(rivals, (other) => shares(other) / (words(other).length + 2)) ?? "";
    for (const [family, once] of [text, rival].entries()) add(once, family, [], draw(2) ? "correction" : "none");
    for (const { kind, wordings } of recurring) {
      const lesson = kind === "instruction" ? [{ rule: "", members: [] }] : [];
      lessons.push(...lesson);
      const usual = pick(wordings);
      for (let left = 2 + draw(3); left > 0; left--) {
        const verdict = draw(10) < (lesson.length > 0 ? 5 : 1) ? "correction" : "none";
        add((draw(3) === 0 ? usual : pick(wordings)).text, left % families, lesson, verdict);
      }
    }
    return { name: "invented", owner: undefined, prompts: prompts.sort((a, b) => a.day - b.day), lessons };
  });
}
