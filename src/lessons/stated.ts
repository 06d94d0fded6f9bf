// The hooks load this file, so it does without the stemmer.
import { readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readText } from "../home/read-text.ts";
import type { Rule } from "./lesson.ts";
import { statementsOf } from "./statements.ts";

export const MAX_INSTRUCTION_FILE_BYTES = 256_000;

// Of each inner list, an agent reads the first file that exists.
const ALWAYS_READ: Record<string, string[][]> = {
  "claude-code": [["CLAUDE.md"], ["CLAUDE.local.md"], [".claude/CLAUDE.md"]],
  codex: [["AGENTS.override.md", "AGENTS.md"]],
  pi: [["AGENTS.md", "CLAUDE.md"]],
};

const WORD = /[\u3040-\u30ff\u3400-\u9fff]|[^\s\p{P}\p{S}\u3040-\u30ff\u3400-\u9fff]+/gu;
const FILLER = new Set("a an the please always you must should do".split(" "));
const NEGATION = /\b(?:never|do not|don't|must not|should not|shouldn't)\b/g;
const MIN_WORDS = 3;
const MAX_EXTRA_WORDS_IN_A_ROW = 2;

/** The words of each statement in a text. */
export type Stated = string[][];

/** What the repository's own files tell this agent in every session. A file for another agent does not count. */
export function readStated(top: string, agent: string): Stated {
  const files = (ALWAYS_READ[agent] ?? []).flatMap(
    (names) => names.map((name) => join(top, name)).find(isSmallFile) ?? [],
  );
  if (agent !== "claude-code") return files.flatMap((file) => statedIn(readText(file) ?? ""));
  const texts = files.flatMap(withImports);
  // A rule file with `paths` is loaded only for those files.
  const rules = claudeRules(top).filter((text) => !/^paths:/m.test(text));
  return [...texts, ...rules].flatMap(statedIn);
}

function withImports(file: string): string[] {
  const text = readText(file) ?? "";
  const imported = Array.from(text.matchAll(/(?<!\S)@(\S+\.md)\b/g), ([, path = ""]) => resolve(dirname(file), path));
  return [text, ...[...new Set(imported)].filter(isSmallFile).map((path) => readText(path) ?? "")];
}

function claudeRules(top: string): string[] {
  const folder = join(top, ".claude", "rules");
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const files = readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : []));
  return files.filter(isSmallFile).map((file) => readText(file) ?? "");
}

function isSmallFile(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() === true && stats.size <= MAX_INSTRUCTION_FILE_BYTES;
}

export function statedIn(markdown: string): Stated {
  return statementsOf(markdown).map(({ text }) => plainWords(text));
}

function plainWords(text: string): string[] {
  const plain = text.toLowerCase().replaceAll("’", "'").replace(NEGATION, "not");
  return (plain.match(WORD) ?? []).filter((word) => !FILLER.has(word));
}

/**
 * Whether one statement has all the words of the lesson's solution, or of a protocol's summary, in their order.
 * Anything looser would take "use npm, not pnpm" for "use pnpm, not npm", and hold back a lesson that is needed.
 */
export function isStated(rule: Pick<Rule, "type" | "summary" | "solution">, stated: Stated): boolean {
  const wordings = (rule.type === "protocol" ? [rule.solution, rule.summary] : [rule.solution]).map(plainWords);
  return wordings.some(
    (wanted) =>
      wanted.length >= MIN_WORDS &&
      stated.some((words) => words.some((word, start) => word === wanted[0] && runsFrom(words, start, wanted))),
  );
}

function runsFrom(words: string[], start: number, wanted: string[]): boolean {
  if (words[start - 1] === "not") return false;
  let at = start;
  for (const word of wanted) {
    const skipped = words.slice(at, at + MAX_EXTRA_WORDS_IN_A_ROW + 1).indexOf(word);
    if (skipped < 0 || words.slice(at, at + skipped).includes("not")) return false;
    at += skipped + 1;
  }
  return true;
}
