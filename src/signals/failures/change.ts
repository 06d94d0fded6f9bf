import { baseName, normalFolder } from "../../projects/folder-name.ts";
import type { ShellCommand } from "../../shell/commands.ts";
import type { SessionMoment } from "./calls.ts";
import { headOf, isReader, isScaffolding } from "./programs.ts";

export type ChangeKind =
  | "escalation"
  | "environment"
  | "prefix"
  | "wrapper"
  | "program"
  | "subcommand"
  | "folder"
  | "path"
  | "quoting"
  | "flags"
  | "operands"
  | "addition";

/** One command of one call. */
export interface Attempt {
  call: SessionMoment;
  command: ShellCommand;
}

/** How a second attempt differs from the first. */
export interface Change {
  kinds: ChangeKind[];
  removed: string[];
  added: string[];
  /** The share of the first attempt's arguments that stayed, from 0 to 1. */
  kept: number;
}

const MIN_KEPT_BY_ANOTHER_PROGRAM = 0.6;
const MAX_ADDED_WORDS = 2;
const MAX_RUNNER_WORDS = 8;
const NAMES_A_PACKAGE = /^(?:install|i|add|which|where|show|list|ls|info|search|use|man|help)$/;

/** Undefined if the second command is not another try at the first. */
export function changeBetween(first: Attempt, second: Attempt): Change | undefined {
  const [before, after] = [first.command, second.command];
  const [removed, added] = [without(before.argv, after.argv), without(after.argv, before.argv)];
  const kept = 1 - without(args(before), after.argv).length / Math.max(1, args(before).length);
  const kinds = wordChanges(before, after, { removed, added, kept });
  if (!kinds) return undefined;
  if (before.assignments.join() !== after.assignments.join()) kinds.push("environment");
  if (without(before.wrappers, after.wrappers).length > 0) kinds.push("wrapper");
  if (folderOf(first) !== folderOf(second)) kinds.push("folder");
  if (second.call.via === "escalated" && first.call.via !== "escalated") kinds.push("escalation");
  return { kinds, removed, added, kept };
}

function wordChanges(
  before: ShellCommand,
  after: ShellCommand,
  { removed, added, kept }: Omit<Change, "kinds">,
): ChangeKind[] | undefined {
  if (before.program !== after.program) {
    if (kept < MIN_KEPT_BY_ANOTHER_PROGRAM || isScaffolding(after)) return undefined;
    if (args(before).join() === after.argv.join()) return ["prefix"];
    const name = after.argv.slice(1).find((word) => namesProgram(word, before));
    if (name) return runsAnother(after, name) ? ["prefix"] : undefined;
    // `docker compose up` and `uv run python a.py` stand for `docker-compose up` and `python3 a.py`. `npx lint --fix a.js` does not for `node a.js`.
    const leading = after.argv.slice(0, -args(before).length);
    const standsIn = leading.length <= MAX_ADDED_WORDS || leading.some((word) => isRespelt(word, before.program));
    const sameArguments =
      (standsIn && after.argv.join(" ").endsWith(` ${args(before).join(" ")}`)) || before.argv[1] === after.argv[1];
    return before.argv.length > 1 && sameArguments ? ["program"] : undefined;
  }
  // `dotnet build Shop.sln`, `cargo +nightly fmt` and `ruff check a.py` supply what the first try lacked.
  const addition = removed.length === 0 && added.length > 0 && added.length <= MAX_ADDED_WORDS;
  if (headOf(before).join() !== headOf(after).join()) {
    if (addition && before.argv.length > 1) return ["addition"];
    return removed.some((word) => added.some((other) => isRespelt(word, other))) ? ["subcommand"] : undefined;
  }
  if (removed.length + added.length === 0) {
    if (before.argv.join() !== after.argv.join()) return ["flags"];
    return before.text === after.text ? [] : ["quoting"];
  }
  const changed = [...removed, ...added];
  const moved = removed.filter((word) => added.some((other) => isSameFile(word, other)));
  const kinds: [ChangeKind, boolean][] = [
    ["program", before.argv[0] !== after.argv[0]],
    ["path", moved.length > 0],
    ["quoting", removed.some((word) => added.some((other) => bare(word) === bare(other)))],
    ["addition", addition],
    ["flags", changed.some(isFlag)],
    ["operands", changed.filter((word) => !isFlag(word)).length > 2 * moved.length],
  ];
  return kinds.filter(([, holds]) => holds).map(([kind]) => kind);
}

export const namesProgram = (word: string, { argv: [typed = ""], program }: ShellCommand) =>
  word === typed || word === program || `./${word}` === typed;

/** `uv run pytest` runs pytest. `which pytest` and `pip install pytest` do not. */
function runsAnother(command: ShellCommand, name: string): boolean {
  const leading = command.argv.slice(0, command.argv.indexOf(name));
  const onlyNamesIt = isReader(command) || isScaffolding(command) || leading.some((word) => NAMES_A_PACKAGE.test(word));
  return leading.length <= MAX_RUNNER_WORDS && !onlyNamesIt;
}

/** `typecheck` and `type-check`, or `test` and `test:unit`. */
function isRespelt(one: string, other: string): boolean {
  const [a = "", b = ""] = [one, other].map((word) => word.replace(/\W/g, ""));
  return Math.min(a.length, b.length) >= 4 && (a.includes(b) || b.includes(a));
}

export const isFlag = (word: string) => /^--?[A-Za-z][\w-]*(?:=|$)|^-[DP][\w.-]+=|^--$/.test(word);

export const isAbsolute = (path = "") => /^(?:[/~$]|[A-Za-z]:)/.test(path);

const args = ({ argv }: ShellCommand) => argv.slice(1);
const bare = (word: string) => word.replace(/[\\"'`]/g, "");

function isSameFile(one: string, other: string): boolean {
  const [a, b] = [normalFolder(one), normalFolder(other)];
  return /^\S+$/.test(a + b) && (a + b).includes("/") && baseName(a) === baseName(b);
}

function folderOf({ call, command: { folder } }: Attempt): string {
  const cwd = normalFolder(call.cwd ?? "");
  return folder === undefined ? cwd : isAbsolute(folder) ? `cd ${folder}` : `${cwd}/${folder}`;
}

export function without(words: string[], others: string[]): string[] {
  const excluded = new Set(others);
  return words.filter((word) => !excluded.has(word));
}
