import { sumBy } from "es-toolkit";
import { type Exchange, NO_REPLY } from "../mining/deep/exchange.ts";
import type { MergedNote } from "../mining/deep/notes.ts";
import { likeness, Rarity } from "../model/likeness.ts";
import { groupBy } from "../text/group-by.ts";
import { shortId } from "../text/short-id.ts";
import { type Question, tokensIn } from "./backends/backend.ts";
import { type Known, knownNote, listKnown } from "./known.ts";
import type { Line } from "./lines.ts";
import { questionOf } from "./questions.ts";

const KNOWN_SHARE_OF_A_REQUEST = 0.25;
/** For a line's number, its count, and a heading that may come with it. */
const TOKENS_AROUND_A_LINE = 22;
const TOKENS_AROUND_A_NOTE = 6;
const NEIGHBOURS_OF_A_NOTE = 3;

export interface Request {
  question: Question;
  tokens: number;
  /** As it is saved until its reply comes. */
  exchange: Omit<Exchange, "at" | "model" | "status">;
  /** What it stands for, folded lines and those passed over included. */
  lines: Line[];
}

export interface Limits {
  tokens: number;
  families: number;
}

/** The room that a request has beside its instructions. */
export const roomIn = (purpose: Exchange["purpose"], tokens: number) => tokens - tokensIn(questionOf(purpose, []).text);

const costOf = ({ text, context }: Line) => (text ? tokensIn(text + context) + TOKENS_AROUND_A_LINE : 0);

/** Parts that can be answered in any order, the latest conversations first. */
export function readingRequests(lines: Line[], allKnown: Known[], limits: Limits, userHome: string): Request[] {
  const room = roomIn("read", limits.tokens);
  const known = listKnown(allKnown, room * KNOWN_SHARE_OF_A_REQUEST, userHome);
  const folds = groupBy(lines, ({ id, key, text }) => (text ? key : id));
  // Of several failures, one that was mended says the most.
  const shown = Array.from(folds.values(), (fold) => {
    const [first] = fold as [Line];
    return { ...((first.kind === "failure" && fold.find(({ context }) => context)) || first), fold };
  });
  const lastTime = (family: Line[]) => family.reduce((last, { time }) => Math.max(last, time), 0);
  const families = [...groupBy(shown, ({ family }) => family).values()].sort((a, b) => lastTime(b) - lastTime(a));
  const parts = inParts(families, { ...limits, tokens: room - tokensIn(known.text) });
  return parts.map((part) => readingRequest(part, known));
}

/** A conversation is cut in two only if it is larger than a whole part. */
function inParts<Item extends Line>(families: Item[][], limits: Limits): Item[][] {
  const parts: { lines: Item[]; tokens: number; families: number }[] = [];
  for (const family of families) {
    const tokens = sumBy(family, costOf);
    for (const [index, line] of family.entries()) {
      const needed = index === 0 && tokens <= limits.tokens ? tokens : costOf(line);
      let part = parts.at(-1);
      if (
        !part ||
        part.tokens + needed > limits.tokens ||
        (index === 0 && tokens > 0 && part.families >= limits.families)
      ) {
        part = { lines: [], tokens: 0, families: 0 };
        parts.push(part);
      }
      part.lines.push(line);
      part.tokens += costOf(line);
      if (index === 0 && tokens > 0) part.families++;
    }
  }
  return parts.map(({ lines }) => lines);
}

function readingRequest(part: (Line & { fold: Line[] })[], known: ReturnType<typeof listKnown>): Request {
  const sent = part.filter(({ text }) => text).sort((a, b) => a.time - b.time);
  const numbered: string[][] = [];
  const projects = [...new Set(sent.map(({ project }) => project))];

  function textOf({ kind, text, context, fold }: (typeof part)[number]): string {
    const number = numbered.push(fold.map(({ id }) => id));
    const families = new Set(fold.map(({ family }) => family)).size;
    const count = fold.length > 1 ? ` ×${fold.length}${families > 1 ? ` in ${families} conversations` : ""}` : "";
    const line = `[${number}${count}] ${text}`;
    if (!context) return line;
    return kind === "prompt" ? `  agent: ${context}\n${line}` : `${line}\n  then worked: ${context}`;
  }

  const conversations = Array.from(groupBy(sent, ({ family }) => family).values(), (lines, index) => {
    const project = projects.length > 1 ? `, project ${projects.indexOf(lines[0]?.project ?? "") + 1}` : "";
    // The failures stand apart, so that they do not come between a prompt and the one that restates it.
    const ordered = lines.toSorted((a, b) => b.kind.localeCompare(a.kind));
    return [`# Conversation ${index + 1}${project}`, ...ordered.map(textOf)].join("\n");
  });
  const passedOver = part.filter(({ text }) => !text).map(({ id }) => id);
  const request = requestOf("read", [known.text, ...conversations], {
    known: known.labels,
    lines: numbered,
    passedOver,
  });
  return { ...request, lines: part.flatMap(({ fold }) => fold) };
}

/** Requests that compare the notes of separate readings. Where all do not fit in one, each goes with its likest. */
export function mergingRequests(notes: MergedNote[], rules: Known[], tokens: number, userHome: string): Request[] {
  const room = roomIn("merge", tokens);
  const costOfAll = (some: Iterable<MergedNote>) =>
    sumBy([...some], ({ summary }) => tokensIn(summary) + TOKENS_AROUND_A_NOTE);
  const roomForNotes = room * (1 - KNOWN_SHARE_OF_A_REQUEST);
  const batches: Set<MergedNote>[] = [];
  if (costOfAll(notes) <= roomForNotes) batches.push(new Set(notes));
  else {
    const rarity = new Rarity(notes.map(({ summary }) => summary));
    const vectors = notes.map((note) => ({ note, vector: rarity.vector(note.summary) }));
    const placed = new Set<MergedNote>();
    for (const { note, vector } of vectors) {
      if (note.compared || placed.has(note)) continue;
      const likest = vectors
        .filter((other) => other.note.kind === note.kind && other.note !== note)
        .map((other) => ({ note: other.note, score: likeness(vector, other.vector) }))
        .sort((a, b) => b.score - a.score);
      const group = [note, ...likest.slice(0, NEIGHBOURS_OF_A_NOTE).map((other) => other.note)];
      const last = batches.at(-1);
      if (last && costOfAll([...last, ...group]) <= roomForNotes) for (const one of group) last.add(one);
      else batches.push(new Set(group));
      for (const one of group) placed.add(one);
    }
  }
  return batches.map((batch) => {
    const { text, labels } = listKnown([...Array.from(batch, knownNote), ...rules], room, userHome);
    return requestOf("merge", [text], { known: labels, lines: [], passedOver: [] });
  });
}

function requestOf(
  purpose: Exchange["purpose"],
  sections: string[],
  holds: Pick<Exchange, "known" | "lines" | "passedOver">,
): Request {
  const question = questionOf(purpose, sections);
  const id = `${purpose}-${shortId(question.text, JSON.stringify(holds)).slice(0, 10)}`;
  const exchange = { ...NO_REPLY, ...holds, id, purpose, reopened: [], compared: purpose === "merge" };
  return { question, tokens: tokensIn(question.text), exchange, lines: [] };
}
