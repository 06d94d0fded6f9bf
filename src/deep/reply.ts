import * as z from "zod";
import type { Exchange, Note } from "../mining/deep/exchange.ts";
import { redact } from "../text/redact.ts";
import { oneLine } from "../text/terminal-safe.ts";
import { messageOf } from "../text/user-error.ts";

const MAX_NOTE_CHARS = 1000;

const lines = z.array(z.int());
const texts = z.array(z.string());
const same = texts;
const wording = { summary: z.string(), problem: z.string(), solution: z.string() };

/** The replies that are asked for. Every field is required, since Codex takes no other kind of schema. */
const ASKED = {
  read: z.object({
    corrections: lines,
    failureReports: lines,
    repeats: lines,
    rules: z.array(z.object({ ...wording, lines, same })),
    once: z.array(z.object({ summary: z.string(), lines, same })),
    topics: z.array(z.object({ title: z.string(), lines, same })),
    tests: z.array(z.object({ rule: z.string(), commands: texts, files: texts, instead: texts })),
  }),
  merge: z.object({
    rules: z.array(z.object({ ...wording, same })),
    topics: z.array(z.object({ title: z.string(), same })),
  }),
  rewrite: z.object(wording),
};

export function replySchema(purpose: keyof typeof ASKED): Record<string, unknown> {
  const override = ({ jsonSchema }: { jsonSchema: { minimum?: number; maximum?: number } }) => {
    // The API refuses bounds on a number, and zod gives every integer those of JavaScript.
    delete jsonSchema.minimum;
    delete jsonSchema.maximum;
  };
  const { $schema: _dialect, ...schema } = z.toJSONSchema(ASKED[purpose], { override });
  return schema;
}

// A model that is not held to the schema leaves out what is empty, and quotes numbers.
const takenLines = z.array(z.coerce.number()).default([]);
const takenText = z.string().transform((text) => oneLine(redact(text.replaceAll("＠", "@"))).slice(0, MAX_NOTE_CHARS));
const cites = { lines: takenLines, same: same.default([]) };
const takenRule = z.object({
  summary: takenText,
  problem: takenText.default(""),
  solution: takenText.default(""),
  ...cites,
});
const takenTexts = z.array(takenText).default([]);
const takenTest = z.object({ rule: z.string(), commands: takenTexts, files: takenTexts, instead: takenTexts });
const taken = z.object({
  corrections: takenLines,
  failureReports: takenLines,
  repeats: takenLines,
  rules: z.array(takenRule),
  once: z.array(takenRule).default([]),
  topics: z.array(z.object({ title: takenText, ...cites })).default([]),
  // A faulty test must not cost the rest of a reply that was paid for.
  tests: z.array(takenTest).catch([]),
});

/** The reply's value, or what is wrong with it. A model may put a fence or a remark around the JSON. */
function parsed<Value>(schema: z.ZodType<Value>, text: string): Value | string {
  if (!text.includes("{")) return "it holds no JSON object";
  try {
    const { data, error } = schema.safeParse(JSON.parse(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
    return error ? `${error.issues[0]?.path.join(".")}: ${error.issues[0]?.message}` : data;
  } catch (error) {
    return `it is not valid JSON (${messageOf(error)})`;
  }
}

export const readRewrite = (text: string) =>
  parsed(z.object({ summary: takenText, problem: takenText, solution: takenText }), text);

export type Reply = Pick<Exchange, "corrections" | "failureReports" | "repeats" | "notes" | "tests">;

/** What a reply says of the moments that were really sent, or what is wrong with it. */
export function readReply(text: string, request: Exchange): { reply: Reply; unknownCitations: number } | string {
  const value = parsed(
    request.purpose === "read" ? taken.extend({ corrections: z.array(z.coerce.number()) }) : taken,
    text,
  );
  if (typeof value === "string") return value;
  const unknown = new Set<number | string>();
  const known = new Map(Object.entries(request.known));
  function looked<Found>(citation: number | string, found: Found | undefined): Found[] {
    if (found === undefined) unknown.add(citation);
    return found === undefined ? [] : [found];
  }
  const linesAt = (numbers: number[]) => [...new Set(numbers)].flatMap((one) => looked(one, request.lines[one - 1]));

  function noteOf(kind: Note["kind"], { lines: numbers, same: labels, ...words }: z.output<typeof takenRule>): Note[] {
    const cited = linesAt(numbers);
    const keys = labels.flatMap((label) => looked(label, known.get(label.trim().toUpperCase())));
    // `forget` empties a line or a label while the reply is on its way.
    const isForgotten = cited.some((line) => line.length === 0) || keys.includes("");
    // `forget` finds a note by its moments, so one that only repeats a lesson or a written rule is not kept.
    const hasEvidence = cited.length > 0 || keys.some((key) => key.startsWith("note:"));
    if (isForgotten || !words.summary || !hasEvidence) return [];
    return [{ kind, ...words, moments: cited.flat(), same: keys }];
  }

  const topics = value.topics.map(({ title, ...rest }) => ({ summary: title, problem: "", solution: "", ...rest }));
  const reply: Reply = {
    corrections: linesAt(value.corrections).flat(),
    failureReports: linesAt(value.failureReports).flat(),
    // Pushback that was typed again word for word is a repeat, whatever its first time was.
    repeats: [
      ...linesAt(value.repeats).flat(),
      ...linesAt([...value.corrections, ...value.failureReports]).flatMap((line) => line.slice(1)),
    ],
    notes: [
      ...[...value.rules, ...value.once].flatMap((rule) => noteOf("rule", rule)),
      ...topics.flatMap((topic) => noteOf("topic", topic)),
    ],
    tests: value.tests.flatMap(({ rule, ...named }) =>
      looked(rule, known.get(rule.trim().toUpperCase()))
        .filter((key) => key.startsWith("written:"))
        .map((key) => ({ key, ...named })),
    ),
  };
  return { reply, unknownCitations: unknown.size };
}
