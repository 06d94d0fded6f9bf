import type { Features } from "./linear.ts";
import type { Reading } from "./reading.ts";
import { END, type Sentence, START } from "./sentences.ts";

/** Names the first bound that a value stays within. */
export function band(value: number, bounds: number[]): string {
  return String(bounds.find((bound) => value <= bound) ?? "more");
}

export function featuresOf(reading: Reading, before: Reading | undefined, echoes: number[]): Features {
  const { sentences, cues, turn, length } = reading;
  const cue = new Set<string>();
  const detail = new Set<string>();
  const context = new Set<string>(["always", `via ${turn.via}`]);

  for (const sighting of cues) {
    if (sighting.supposed) {
      detail.add(`${sighting.cue} supposed`);
      continue;
    }
    cue.add(sighting.cue);
    if (sighting.sentence === 0) detail.add(`${sighting.cue} first`);
    detail.add(`${sighting.cue} ${sighting.question ? "asked" : "stated"}`);
    if (length > 60) detail.add(`${sighting.cue} long`);
  }
  for (const name of reading.replyCues) cue.add(name);
  for (const name of reading.summaryCues) detail.add(`summary ${name}`);

  context.add(`length ${band(length, [0, 1, 3, 6, 12, 25, 60, 120])}`);
  if (reading.pasted) context.add("pasted");
  if (reading.pasted && length < 12) context.add("mostly pasted");
  if (/error|fail|exception|fatal|panic|traceback|denied|not found|invalid/i.test(reading.pasted.slice(0, 5000)))
    context.add("pasted error");
  if (reading.quotes) context.add("quotes");
  if (reading.attached) context.add("attached");
  if (sentences[0]?.question) context.add("opens with question");
  if (sentences.at(-1)?.question) context.add("ends with question");
  if (/[?!？！]{2}/.test(reading.own)) context.add("exclaims");
  if (/\.\.|…/.test(reading.own)) context.add("trails off");
  if (turn.text?.startsWith("/")) context.add("slash");
  context.add(`calls after ${band(turn.calls, [0, 2, 8, 25])}`);
  context.add(`edits after ${band(turn.edits, [0, 2, 8])}`);
  context.add(`echo ${band(Math.max(0, ...echoes), [0, 0.15, 0.3, 0.5])}`);
  if (turn.undoes) context.add("undoes");
  if (turn.reverts) context.add("git revert");

  if (!before) context.add("first");
  else {
    const last = before.turn;
    if (last.interrupted) context.add("interrupted");
    if (last.rejected) context.add("rejected");
    const asked = /[?？]/.test(last.closing?.slice(-200) ?? "");
    if (asked) context.add("asked");
    if (asked && cue.has("refusal")) context.add("answers no");
    if (last.closing === null) context.add("no reply before");
    context.add(`calls before ${band(last.calls, [0, 2, 8, 25])}`);
    context.add(`edits before ${band(last.edits, [0, 2, 8])}`);
    context.add(`pause ${band(turn.started - last.ended, [5, 20, 60, 300, 1800])}`);
    for (const name of before.summaryCues) detail.add(`before ${name}`);
    for (const name of before.replyCues) detail.add(`before reply ${name}`);
  }

  return {
    cue,
    context,
    detail,
    word: wordsIn(sentences),
    pair: pairsIn(sentences, new Set()),
    reply: pairsIn(reading.reply, wordsIn(reading.reply)),
    summary: wordsIn(reading.summary),
    pasted: wordsIn(reading.pastedSentences),
  };
}

function wordsIn(sentences: Sentence[]): Set<string> {
  const words = new Set<string>();
  for (const { tokens } of sentences)
    for (const token of tokens) if (token !== START && token !== END) words.add(token);
  return words;
}

function pairsIn(sentences: Sentence[], pairs: Set<string>): Set<string> {
  for (const { tokens } of sentences) {
    for (let index = 1; index < tokens.length; index++) pairs.add(`${tokens[index - 1]} ${tokens[index]}`);
  }
  return pairs;
}
