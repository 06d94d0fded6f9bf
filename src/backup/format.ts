// A backup is gzipped JSON Lines: a header, then records of the form [kind, value], then ["end", count].
// It is no DuckDB file, because opening somebody else's database would run its views and macros.
import * as z from "zod";
import { deliverySchema } from "../lessons/deliveries.ts";
import { entrySchema } from "../lessons/journal-entry.ts";
import { exchangeSchema } from "../mining/deep/exchange.ts";
import { parseObject } from "../text/parse-object.ts";

export const BACKUP_FORMAT = "toldyou-backup";
export const BACKUP_VERSION = 1;

export const headerSchema = z.object({
  format: z.literal(BACKUP_FORMAT),
  version: z.int().min(1),
  at: z.string(),
  /** The version of the rules by which its text was redacted. */
  redaction: z.int().min(0),
});

export type Header = z.output<typeof headerSchema>;

const text = z.string();
const texts = z.array(text);
const maybeText = text.optional();
const maybeCount = z.number().optional();
const LATEST_MS = Date.UTC(10_000, 0);

const factsSchema = z.object({
  ...{ id: text, agent: text, mode: text, aliases: texts, pullRequests: texts, plans: texts, skillsOffered: texts },
  ...Object.fromEntries("cwd root remote branch folderSlug folderHash".split(" ").map((key) => [key, text.nullish()])),
  parent: z.object({ id: text, reason: text }).nullish(),
});

/** The rows of the history's stored tables, without their nulls. */
export const TABLE_ROWS = {
  sources: z.object({
    ...{ id: z.int32(), file: text, agent: maybeText, bytes: z.int(), modified_ms: z.number(), fingerprint: text },
    ...{ reader_version: z.int32(), drift: z.boolean(), broken_lines: z.int32(), rewritten: z.boolean().optional() },
  }),
  session_facts: z
    .object({ source: z.int32(), session: text, facts: text })
    .refine(({ session, facts }) => factsSchema.safeParse(parseObject(facts)).data?.id === session, {
      path: ["facts"],
    }),
  moments: z.object({
    ...{ source: z.int32(), session: text, id: text, line: z.int32(), position: z.int(), copied: z.boolean() },
    kind: z.enum(["prompt", "automated", "message", "call", "interrupt", "skill", "usage"]),
    /** Milliseconds since 1970. */
    time: z.int().min(-LATEST_MS).max(LATEST_MS),
    ...{ text: maybeText, pasted: maybeText, via: maybeText, name: maybeText, tool: maybeText, paths: maybeText },
    ...{ cwd: maybeText, outcome: maybeText, exit_code: maybeCount, error: maybeText, model: maybeText },
    ...{ edit_before: maybeText, edit_after: maybeText, response: maybeText },
    ...{ input_tokens: maybeCount, cached_tokens: maybeCount, output_tokens: maybeCount },
  }),
  checkouts: z.object({ folder: text, root: text, remote: maybeText }),
  session_checkouts: z.object({ session: text, root: text, remote: maybeText, clone: maybeText }),
  forgotten: z.object({ target: text, value: text }),
  forgotten_moments: z.object({ id: text }),
};

export type TableName = keyof typeof TABLE_ROWS;

export const RECORDS = {
  ...TABLE_ROWS,
  decision: entrySchema,
  deep: exchangeSchema,
  delivery: deliverySchema,
  /** When each written rule was first seen, by its id. */
  rule_dates: z.record(text, z.number()),
  /** The text of config.json. */
  config: text,
  /** The number of records before this one. */
  end: z.int(),
};

export type RecordKind = keyof typeof RECORDS;
export type BackupRecord = { [Kind in RecordKind]: [Kind, z.output<(typeof RECORDS)[Kind]>] }[RecordKind];
