import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { findProject } from "../projects/find-project.ts";
import { detectStacks } from "../projects/stacks.ts";
import { codeOf, UsageError, UserError } from "../text/user-error.ts";
import { type BlockChange, withBlock } from "./export-block.ts";
import type { Lesson } from "./lesson.ts";
import { inScope } from "./scope.ts";

const NAMED_TARGETS = new Map([
  ["agents", "AGENTS.md"],
  ["claude", "CLAUDE.md"],
  ["claude-local", "CLAUDE.local.md"],
  ["cursor", ".cursor/rules/toldyou.mdc"],
]);
const CURSOR_FRONT_MATTER = "---\ndescription: Lessons from past sessions\nalwaysApply: true\n---\n";

export interface ExportRequest {
  /** A target's name, or a file. */
  to: string;
  cwd: string;
  /** Triggered lessons too. */
  all?: boolean;
  /** Exactly these, wherever they apply. */
  chosen?: Lesson[];
}

export interface ExportPlan extends BlockChange {
  file: string;
  changed: boolean;
}

/** What exporting would make of the file. Nothing is written yet. */
export function planExport(lessons: Lesson[], request: ExportRequest): ExportPlan {
  const file = targetFile(request);
  const project = findProject(existsSync(dirname(file)) ? dirname(file) : request.cwd);
  const stacks = detectStacks(project.top);
  // Cursor has no hook that could deliver a lesson when its trigger matches.
  const all = request.all || isCursorFile(file);
  const wanted =
    request.chosen ??
    lessons
      .filter(({ status, type }) => status === "active" && (all || type === "protocol"))
      .filter(({ scopes }) => inScope(scopes, project.ids))
      .filter((lesson) => lesson.stacks.length === 0 || lesson.stacks.some((stack) => stacks.includes(stack)))
      .filter(({ agents }) => agents.length === 0 || agents.some((agent) => reads(agent, file)))
      .sort((one, other) => other.priority - one.priority);
  const text = readExactly(file) ?? (file.endsWith(".mdc") ? CURSOR_FRONT_MATTER : "");
  const change = withBlock(file, text, wanted, lessons);
  return { ...change, file, changed: change.text !== text };
}

export function writeExport({ file, text, changed }: ExportPlan): void {
  if (!changed) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, text);
}

function targetFile({ to, cwd }: ExportRequest): string {
  const named = NAMED_TARGETS.get(to);
  if (named) return join(findProject(cwd).top, named);
  if (/\.md$/i.test(to) || isCursorFile(to)) return resolve(cwd, to);
  throw new UsageError(`cannot export to "${to}".\nGive ${[...NAMED_TARGETS.keys()].join(", ")} or a Markdown file.`);
}

function isCursorFile(file: string): boolean {
  return /\.(?:mdc|cursorrules)$/.test(file);
}

function reads(agent: string, file: string): boolean {
  if (isCursorFile(file)) return agent === "cursor";
  return basename(file).startsWith("CLAUDE") === (agent === "claude-code");
}

// The rest of the file is written back, so its BOM must stay, and bytes that are not UTF-8 must not be replaced.
function readExactly(file: string): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new UserError(`${file} is not UTF-8, so it was left alone.\nSave it as UTF-8 and export again.`);
  }
}
