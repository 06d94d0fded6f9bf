import * as z from "zod";
import { type Basis, CANDIDATE_KINDS, LESSON_TYPES, ORIGINS, type Rule } from "./lesson.ts";
import type { RuleTest } from "./rule-test.ts";
import { scopesNamed } from "./scope.ts";

export const JOURNAL_VERSION = 2;

const strings = z.array(z.string());
const time = z.iso.datetime({ offset: true });

const triggers = z.object({
  commandPatterns: strings.optional(),
  pathPatterns: strings.optional(),
  toolNames: strings.optional(),
  errorPatterns: strings.optional(),
  keywords: strings.optional(),
});

const scopes = z.array(z.object({ name: z.string(), keys: strings }));

// Only the shape is checked here, so that a stored lesson still opens after intake has grown stricter.
const rule: z.ZodType<Rule> = z.object({
  summary: z.string(),
  type: z.enum(LESSON_TYPES),
  priority: z.number(),
  problem: z.string(),
  solution: z.string(),
  scopes,
  stacks: strings,
  agents: strings,
  triggers,
  opportunity: triggers.optional(),
  check: z
    .object({
      when: strings,
      ran: strings.optional(),
      all: z.literal(true).optional(),
      changed: strings.optional(),
      before: strings.optional(),
      atFinish: z.literal(false).optional(),
    })
    .optional(),
});

const basis: z.ZodType<Basis> = z.object({
  candidate: z.string(),
  kind: z.enum(CANDIDATE_KINDS),
  summary: z.string(),
  signature: z.string(),
  moments: strings,
});

const flag = z.boolean().optional();
const ruleTest: z.ZodType<RuleTest> = z.object({
  forbids: triggers,
  keeps: triggers,
  first: triggers.optional(),
  conditional: flag,
  partial: flag,
  onFiles: flag,
});

const lesson = z.string();

/**
 * What a forget entry names. A project is named by its remotes, its clones, its folders ("checkout" if it has a remote,
 * so that another remote there is another project), the "tree" below them, their slugs, and its name. Only version 1
 * wrote "project". A "lesson" went with one of the others, and must not come back in a merge.
 */
const FORGOTTEN = [
  "session",
  "before",
  "remote",
  "clone",
  "checkout",
  "folder",
  "tree",
  "slug",
  "name",
  "project",
  "lesson",
] as const;

const decisionSchema = z.discriminatedUnion("action", [
  z.object({
    action: z.literal("accept"),
    lesson,
    rule,
    origin: z.enum(ORIGINS),
    basis: basis.optional(),
    since: time.optional(),
    // The person said that it repeats no lesson, so a merge does not join it to one.
    anyway: z.literal(true).optional(),
  }),
  z.object({ action: z.literal("edit"), lesson, rule, since: time.optional() }),
  z.object({ action: z.literal("merge"), lesson, basis }),
  z.object({ action: z.enum(["hide", "postpone"]), basis }),
  // `shared` is a lesson in a checkout's team file, and `wording` the hash of what it said. Null takes the trust back.
  z.object({
    action: z.literal("trust"),
    checkout: z.string(),
    shared: z.string(),
    wording: z.string().nullable(),
    rule: rule.optional(),
  }),
  z.object({ action: z.enum(["keep", "retire", "restore"]), lesson }),
  z.object({
    action: z.literal("relabel"),
    prompt: z.string(),
    verdict: z.enum(["correction", "failure", "none"]),
    repeat: z.boolean(),
  }),
  // `written` is the id of a rule in an instruction file. Without a test, its wording gives one again.
  // `scopes` is there so that the test is forgotten with its project.
  z.object({ action: z.literal("test"), written: z.string(), test: ruleTest.nullable(), scopes: scopes.optional() }),
  // Whether a moment counts for a candidate, lesson or written rule; null leaves that to toldyou again. `beside` holds
  // all of a candidate's moments, by which it is known if its id changes.
  z.object({
    action: z.literal("evidence"),
    of: z.string(),
    moment: z.string(),
    counts: z.boolean().nullable(),
    beside: strings.optional(),
  }),
  z.object({ action: z.literal("forget"), target: z.enum(FORGOTTEN), value: z.string() }),
  z.object({ action: z.literal("undo"), entry: z.string() }),
]);

// A merge sets `order`: the entry's time in milliseconds, moved on where that is needed to keep it after those before it.
export const entrySchema = z
  .object({ v: z.literal(JOURNAL_VERSION), id: z.string(), at: time, order: z.int().optional() })
  .and(decisionSchema);

/** An entry of version 1 as version 2 holds it. A rule had one project's name as its `scope`, or null. */
export function upgradeEntry(written: { v?: unknown; rule?: { scope?: string | null } }): unknown {
  if (written.v !== 1) return written;
  const { rule } = written;
  return { ...written, v: 2, ...(rule?.scope !== undefined && { rule: { ...rule, scopes: scopesNamed(rule.scope) } }) };
}

/** Something that a person decided. */
export type Decision = z.output<typeof decisionSchema>;
/** A decision as one line of the journal holds it. */
export type Entry = z.output<typeof entrySchema>;
export type DecisionOf<Action extends Decision["action"]> = Decision & { action: Action };
export type Relabel = Pick<DecisionOf<"relabel">, "verdict" | "repeat">;
/** `value` is the hash of an id, or an ISO time. */
export type Forgotten = Pick<DecisionOf<"forget">, "target" | "value">;
