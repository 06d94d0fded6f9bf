import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { UserHost } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { linkTarget, writeUserFile } from "../../home/write-user-file.ts";
import { findProject } from "../../projects/find-project.ts";
import { detectStacks } from "../../projects/stacks.ts";
import { plural } from "../../text/plural.ts";
import { codeOf, UsageError, UserError } from "../../text/user-error.ts";
import type { Lesson } from "../lesson.ts";
import { inScope } from "../scope.ts";
import { type BlockChange, type BlockRequest, withBlock } from "./export-block.ts";
import { MAX_INSTRUCTION_FILE_BYTES, readLimit } from "./file-rules.ts";
import { compareWith } from "./stated.ts";
import { statementsOf } from "./statements.ts";

const NAMED_TARGETS = new Map([
  ["agents", "AGENTS.md"],
  ["claude", "CLAUDE.md"],
  ["claude-local", "CLAUDE.local.md"],
  ["cursor", ".cursor/rules/toldyou.mdc"],
]);
const CURSOR_FRONT_MATTER = "---\ndescription: Lessons from past sessions\nalwaysApply: true\n---\n";

export interface ExportRequest extends Pick<BlockRequest, "versionsOf"> {
  /** A target's name, or a file. */
  to: string;
  host: UserHost & { cwd: string };
  /** Triggered lessons too. */
  all?: boolean;
  /** Exactly these, wherever they apply. */
  chosen?: Lesson[];
}

export interface ExportPlan extends BlockChange {
  file: string;
  changed: boolean;
  /** What the person should know of the result, one line each. */
  notes: string[];
}

/** What exporting would make of the file. Nothing is written yet. */
export function planExport(lessons: Lesson[], request: ExportRequest): ExportPlan {
  const file = targetFile(request);
  // A repository can hold a link to any file of the person's.
  if (!/\.(?:mdc?|markdown|txt)$|rules$|^[^.]+$/i.test(basename(linkTarget(file)))) {
    throw new UserError(`${file} is a link to ${linkTarget(file)}, which is no instruction file.\nExport to another.`);
  }
  const { host, chosen, versionsOf } = request;
  const project = findProject(existsSync(dirname(file)) ? dirname(file) : host.cwd);
  const stacks = detectStacks(project.top);
  const applies = (lesson: Lesson) =>
    inScope(lesson.scopes, project.ids) &&
    (lesson.stacks.length === 0 || lesson.stacks.some((stack) => stacks.includes(stack))) &&
    (lesson.agents.length === 0 || lesson.agents.some((agent) => reads(agent, file)));
  // Cursor's file also serves those who have not installed its hooks.
  const all = request.all || isCursorFile(file);
  const wanted =
    chosen ??
    lessons
      .filter((lesson) => lesson.status === "active" && (all || lesson.type === "protocol") && applies(lesson))
      .sort((one, other) => other.priority - one.priority);
  // A lesson that never applied here was put here by its id, on purpose.
  const hasMovedAway = (lesson: Lesson) =>
    !wanted.includes(lesson) && !applies(lesson) && versionsOf?.(lesson).some(applies) === true;
  const isWithdrawn = (lesson: Lesson) => lesson.status === "retired" || hasMovedAway(lesson);
  const text = readExactly(file) ?? (file.endsWith(".mdc") ? CURSOR_FRONT_MATTER : "");
  const change = withBlock(file, text, { wanted, lessons, isWithdrawn, versionsOf });
  return { ...change, file, changed: change.text !== text, notes: notesOn(change, file, host, isWithdrawn) };
}

/** The named targets of this checkout that an export has written to. */
export function exportedFiles(cwd: string): string[] {
  const { top } = findProject(cwd);
  const files = Array.from(NAMED_TARGETS.values(), (name) => join(top, name));
  return files.filter((file) => /<!--\s*toldyou:start/.test(readExactly(file) ?? ""));
}

export function writeExport({ file, text, changed }: ExportPlan): void {
  if (changed) writeUserFile(file, text);
}

function notesOn(
  change: BlockChange,
  file: string,
  host: UserHost,
  isWithdrawn: (lesson: Lesson) => boolean,
): string[] {
  const statements = statementsOf(change.text);
  const { opposing } = compareWith(statements);
  const name = basename(file);
  const edited = change.edited.map(({ lesson, line }) => {
    const remedy = isWithdrawn(lesson)
      ? "Its lesson no longer applies: delete the rule if it should go"
      : "To have the lesson's wording, delete the rule and export again";
    return `${name}:${line} was changed by hand, and stays. ${remedy}: ${lesson.summary}`;
  });
  const contradicted = change.written.flatMap((lesson) => {
    const rule = opposing(lesson);
    return rule ? `${name}:${rule.line} seems to say the opposite of: ${lesson.summary}` : [];
  });
  const cutOff = AGENTS.flatMap(({ title, instructions }) => {
    if (!instructions?.files.flat().some((one) => one === name || one === basename(linkTarget(file)))) return [];
    const limit = readLimit(host, instructions);
    const unread = statements.find(({ endByte }) => endByte > limit);
    if (!unread) return [];
    return `${title} reads only the first ${plural(limit, "byte")} of ${name}, and nothing from line ${unread.line} on. Your hooks go on saying the lessons there; for your teammates, shorten the file.`;
  });
  const leftOut = change.alreadyStated.map(({ summary }) => `Left out, since the file says so already: ${summary}`);
  return [...leftOut, ...edited, ...contradicted, ...cutOff];
}

function targetFile({ to, host: { cwd } }: ExportRequest): string {
  const named = NAMED_TARGETS.get(to);
  if (named) return join(findProject(cwd).top, named);
  if (/\.md$/i.test(to) || isCursorFile(to)) return resolve(cwd, to);
  throw new UsageError(
    `cannot export to "${to}".\nGive team, ${[...NAMED_TARGETS.keys()].join(", ")} or a Markdown file.`,
  );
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
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_INSTRUCTION_FILE_BYTES) {
    const limit = `${MAX_INSTRUCTION_FILE_BYTES / 1000} kB`;
    throw new UserError(`${file} is over ${limit}, so it was left alone.\nShorten it, or export to another file.`);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(file));
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    if (codeOf(error) !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw new UserError(`${file} is not UTF-8, so it was left alone.\nSave it as UTF-8 and export again.`);
  }
}
