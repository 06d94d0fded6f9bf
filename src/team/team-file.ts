// A team's file is an export of lessons, each with an id. It comes from a repository, so nothing in it is trusted here.
import { readFileSync, statSync } from "node:fs";
import { countBy } from "es-toolkit";
import { EXCHANGE_VERSION, exportSchema } from "../lessons/exchange.ts";
import { type Rule, ruleOf } from "../lessons/lesson.ts";
import { parseRule } from "../lessons/parse-rule.ts";
import { parseJson } from "../text/parse-json.ts";
import { shortId } from "../text/short-id.ts";
import { codeOf, UserError } from "../text/user-error.ts";

export const MAX_TEAM_LESSONS = 200;
export const MAX_TEAM_FILE_BYTES = 500_000;

export interface TeamEntry {
  /** Its author's id for the lesson, or a hash of the name or summary that it was given by hand. */
  key: string;
  retired: boolean;
  /** As far as it could be read. It names no project: it holds in the checkout, and nowhere else. */
  rule: Rule;
  /** What is wrong with its shape. */
  faults: string[];
  /** As the file has it. */
  written: unknown;
}

/** Undefined if there is no such file. Throws if it cannot be read. */
export function readTeamFile(file: string): TeamEntry[] | undefined {
  const text = textOf(file);
  if (text === undefined) return undefined;
  if (/^<{7} /m.test(text)) throw new UserError(`${file} has a merge conflict.\nResolve it.`);
  const { data } = exportSchema.safeParse(parseJson(text, file));
  if (!data) throw new UserError(`${file} is not a list of lessons.\nWrite one with: toldyou lessons export team`);
  if (data.version > EXCHANGE_VERSION) {
    throw new UserError(`${file} was written by a newer toldyou.\nUpgrade toldyou to use it.`);
  }
  if (data.lessons.length > MAX_TEAM_LESSONS) {
    throw new UserError(`${file} holds over ${MAX_TEAM_LESSONS} lessons.\nRemove some, retired ones first.`);
  }
  const entries = data.lessons.map(entryOf);
  const uses = countBy(entries, ({ key }) => key);
  for (const { key, faults } of entries) if (uses[key] !== 1) faults.push("another lesson in the file has its id");
  return entries;
}

function textOf(file: string): string | undefined {
  try {
    const stats = statSync(file);
    // A repository can hold a link to a device or a pipe, which would never end.
    if (!stats.isFile()) throw new UserError(`${file} is not a plain file.\nRemove it.`);
    if (stats.size > MAX_TEAM_FILE_BYTES) {
      throw new UserError(`${file} is over ${MAX_TEAM_FILE_BYTES / 1000} kB.\nRemove some lessons.`);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new UserError(`${file} is not UTF-8 text.\nSave it as UTF-8.`);
  }
}

function entryOf(written: unknown, index: number): TeamEntry {
  const { id, status, summary } = Object(written);
  const parsed = parseRule(written);
  const unread = { summary: typeof summary === "string" ? summary : `lesson ${index + 1}`, problem: "", solution: "" };
  const rule = Array.isArray(parsed) ? ruleOf(unread) : { ...parsed, scopes: [] };
  const name = typeof id === "string" || typeof id === "number" ? String(id) : rule.summary;
  const key = /^[\da-f]{16}$/.test(name) ? name : shortId(name);
  const state = String(status ?? "active").toLowerCase();
  const faults = Array.isArray(parsed) ? parsed : [];
  if (state !== "active" && state !== "retired") faults.push("status must be active or retired");
  return { key, retired: state === "retired", rule, faults, written };
}
