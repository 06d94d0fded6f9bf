import { parse } from "jsonc-parser";
import * as z from "zod";
import { shortId } from "../../text/short-id.ts";

const texts = z.array(z.string());

/** A rule or a topic that a model saw. The reply's line numbers and labels are resolved before it is saved. */
const noteSchema = z.object({
  kind: z.enum(["rule", "topic"]),
  summary: z.string(),
  /** Empty for a topic, and for a rule that has come up in one conversation so far. */
  problem: z.string(),
  solution: z.string(),
  moments: texts,
  /** The keys of what the model says it is the same as: other notes, lessons and written rules. */
  same: texts,
});

/** What a model says would break a written rule: plain commands and globs, of which code makes a test. */
const proposedTestSchema = z.object({ key: z.string(), commands: texts, files: texts, instead: texts });

export const writtenKey = (rule: string) => `written:${shortId(rule)}`;

export const exchangeSchema = z.object({
  id: z.string().regex(/^[\w-]+$/),
  at: z.string(),
  model: z.string(),
  /** A model on the person's own machine is small, and what it misses may be there all the same. */
  local: z.boolean().optional(),
  /** `read` sends a part of the history, and `merge` the notes of several parts. */
  purpose: z.enum(["read", "merge"]),
  /** `written` is a request in a file, and `sent` one whose reply never arrived. */
  status: z.enum(["written", "sent", "answered", "refused", "cut off", "malformed"]),
  /** The ids of the moments that each numbered line stands for. Their text is not kept. */
  lines: z.array(texts),
  /** The same conversations' bare orders and other moments that were not worth sending. */
  passedOver: texts,
  /** Moments whose note went with something that was forgotten. They are sent again. */
  reopened: texts.default([]),
  /** What each label in the request stands for. */
  known: z.record(z.string(), z.string()),
  /** Whether its notes have been compared with all earlier ones. */
  compared: z.boolean(),
  corrections: texts,
  failureReports: texts,
  repeats: texts,
  notes: z.array(noteSchema),
  tests: z.array(proposedTestSchema).default([]),
  inputTokens: z.number(),
  outputTokens: z.number(),
});

export type ProposedTest = z.output<typeof proposedTestSchema>;
export type Note = z.output<typeof noteSchema>;
/** One request, and what its reply said. */
export type Exchange = z.output<typeof exchangeSchema>;

export const NO_REPLY = {
  corrections: [],
  failureReports: [],
  repeats: [],
  notes: [],
  tests: [],
  inputTokens: 0,
  outputTokens: 0,
};

/** Notes of one wording are one, whichever replies hold them. */
export const noteKey = ({ kind, summary }: Pick<Note, "kind" | "summary">) =>
  `note:${shortId(kind, summary.toLowerCase())}`;

const version1Schema = z.object({
  ...exchangeSchema.pick({ id: true, at: true, model: true, inputTokens: true, outputTokens: true }).shape,
  pitfalls: texts,
  stopReason: z.string().nullable(),
  reply: z.string(),
});
const version1Rule = z.object({ summary: z.string(), problem: z.string(), solution: z.string(), pitfalls: texts });

/**
 * Version 1 kept the reply's own text, whole or not, which cites a moment by the first eight characters of its id.
 * It judged no prompt, so its rules become notes and it has no lines.
 */
export function fromVersion1(written: object): Exchange | undefined {
  const { data } = version1Schema.safeParse(written);
  if (!data) return undefined;
  const { pitfalls, stopReason, reply, ...facts } = data;
  const { rules } = (stopReason !== "refusal" && parse(reply.slice(Math.max(0, reply.indexOf("{"))))) || {};
  const notes = (Array.isArray(rules) ? rules : [])
    .flatMap((rule) => version1Rule.safeParse(rule).data ?? [])
    .map(({ pitfalls: cited, ...wording }): Note => {
      return { kind: "rule", ...wording, moments: pitfalls.filter((id) => cited.includes(id.slice(0, 8))), same: [] };
    })
    .filter(({ moments }) => moments.length > 0);
  const unread = { lines: [], passedOver: [], reopened: [], known: {}, compared: true };
  return { ...NO_REPLY, ...facts, ...unread, purpose: "read", status: "answered", notes };
}
