import * as z from "zod";
import { AGENT_NAMES } from "../agents/agents.ts";
import { STACKS } from "../projects/stacks.ts";
import { oneLine, terminalSafe } from "../text/terminal-safe.ts";
import { LESSON_TYPES, type Rule, ruleOf, TRIGGER_KINDS } from "./lesson.ts";
import { summaryOf } from "./reword.ts";
import { type Scope, scopeNames } from "./scope.ts";
import { usualCheck, usualTriggers } from "./trigger-forms.ts";

const MAX_SUMMARY_CHARS = 300;
const MAX_TEXT_CHARS = 1_500;
const MAX_TRIGGER_CHARS = 500;
const MAX_TRIGGERS_OF_A_KIND = 50;

// A model reads these characters, and the person who reviews the lesson does not see them.
const INVISIBLE = /[\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

function text(maxChars: number) {
  return z
    .string({ error: ({ input }) => (input === undefined ? "is missing" : "must be text") })
    .max(maxChars, `is over ${maxChars} characters`);
}

function wording(maxChars: number) {
  return text(maxChars).transform((written) => terminalSafe(written).replace(INVISIBLE, "").trim());
}

/** What people call an agent or a stack, where that is not its name in lower case. */
const OTHER_NAMES: Record<string, string> = {
  claude: "claude-code",
  claudecode: "claude-code",
  codexcli: "codex",
  copilotcli: "copilot",
  geminicli: "gemini",
  reactnative: "react-native",
  nextjs: "nextjs",
  nodejs: "node",
  golang: "go",
  ts: "typescript",
  "c++": "cpp",
  net: "dotnet",
};
const EVERYWHERE = /^(?:\*|all|any|all projects|global|everywhere|null|none)$/i;

function usualName(given: unknown): unknown {
  if (typeof given !== "string") return given;
  const name = given.trim().toLowerCase();
  return OTHER_NAMES[name.replace(/[ ._-]/g, "")] ?? name;
}

function oneOf<const Names extends readonly string[]>(names: Names) {
  return z.preprocess(usualName, z.enum(names, `must be one of ${names.join(", ")}`));
}

/** A list, or its names in one text. "all" is the empty list. */
function listOf(names: readonly string[]) {
  const split = (given: unknown) => {
    const list = typeof given === "string" ? given.split(",").filter((name) => name.trim()) : given;
    return Array.isArray(list) && list.length === 1 && EVERYWHERE.test(list[0]) ? [] : list;
  };
  return z.preprocess(split, z.array(oneOf(names), "must be a list"));
}

function unknownFields(known: readonly string[]) {
  return ({ code, keys }: z.core.$ZodRawIssue) =>
    code === "unrecognized_keys" ? `has no field ${keys} (the fields: ${known.join(", ")})` : "must be a JSON object";
}

const patterns = z.preprocess(
  (given) => (typeof given === "string" ? [given] : (given ?? [])),
  z
    .array(text(MAX_TRIGGER_CHARS), "must be a list")
    .max(MAX_TRIGGERS_OF_A_KIND, `has over ${MAX_TRIGGERS_OF_A_KIND} entries`),
);

const checkFields = {
  when: patterns.optional(),
  ran: patterns.optional(),
  all: z.boolean("must be true or false").optional(),
  changed: patterns.optional(),
  before: patterns.optional(),
  atFinish: z.boolean("must be true or false").optional(),
};
const check = z.strictObject(checkFields, { error: unknownFields(Object.keys(checkFields)) }).transform(usualCheck);

const triggers = z
  .partialRecord(z.enum(TRIGGER_KINDS), patterns, {
    error: `must be an object with any of ${TRIGGER_KINDS.join(", ")}`,
  })
  .transform(usualTriggers);

const PRIORITY_RANGE = "must be a whole number from 1 to 10";

const projectName = text(MAX_TRIGGER_CHARS).regex(/[^\s,]/, "must be a project, or null for all");

const ruleFields = {
  summary: wording(MAX_SUMMARY_CHARS).optional(),
  type: oneOf(LESSON_TYPES).optional(),
  priority: z
    .preprocess(
      (given) => (typeof given === "string" ? Number(given) : given),
      z.int(PRIORITY_RANGE).min(1, PRIORITY_RANGE).max(10, PRIORITY_RANGE),
    )
    .optional(),
  problem: wording(MAX_TEXT_CHARS),
  solution: wording(MAX_TEXT_CHARS),
  scope: z
    .union([projectName, z.array(projectName)], "must be a project, a list of projects, or null for all")
    .optional(),
  scopes: z.array(z.object({ name: projectName, keys: z.array(projectName) })).optional(),
  stacks: listOf(STACKS).optional(),
  agents: listOf(AGENT_NAMES).optional(),
  triggers: triggers.optional(),
  opportunity: triggers.optional(),
  check: check.optional(),
};

// What `lessons list --json` and `candidates --json` add, so that their output can be fed back.
const BOOKKEEPING = `id status version acceptedAt keptAt origin bases otherIds reach is team
kind families projects score why signature evidence fixes exceptions faults cost needsFix new putOffAt`.split(/\s/);

const ruleSchema = z.strictObject(
  { ...Object.fromEntries(BOOKKEEPING.map((name) => [name, z.unknown().optional()])), ...ruleFields },
  { error: unknownFields(Object.keys(ruleFields)) },
);

/** A rule from whatever was given, with its defaults filled in, or what is wrong with its shape. */
export function parseRule(given: unknown): Rule | string[] {
  const { data, error } = ruleSchema.safeParse(withoutNulls(given));
  if (error) return error.issues.map(({ path, message }) => `${path.join(".") || "the lesson"} ${message}`);
  const summary = data.summary ? oneLine(data.summary) : summaryOf(data.solution);
  return ruleOf({ ...data, type: data.type ?? (data.check && "check"), summary, scopes: scopesOf(data) });
}

/** `scope` names the projects. `scopes`, which commands print beside it, supplies the keys of those that it holds. */
function scopesOf({ scope, scopes = [] }: { scope?: string | string[]; scopes?: Scope[] }): Scope[] {
  if (scope === undefined || scope === scopeNames({ scopes })) return scopes;
  const names = [scope]
    .flat()
    .flatMap((list) => list.split(",").map((name) => name.trim()))
    .filter(Boolean);
  if (names.some((name) => EVERYWHERE.test(name) && !scopes.some((one) => one.name === name))) return [];
  return [...new Set(names)].map((name) => scopes.find((one) => one.name === name) ?? { name, keys: [] });
}

function withoutNulls(given: unknown): unknown {
  if (typeof given !== "object" || given === null || Array.isArray(given)) return given;
  const fields = "scope" in given && given.scope === null ? { ...given, scope: [] } : given;
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}
