import { toolName } from "../../agents/agents.ts";
import { errorLine, hiddenError, hidesExitCode, plainOutput } from "../../shell/output.ts";
import { clip, storable } from "../../text/clip.ts";
import { shortId } from "../../text/short-id.ts";
import { MARKER } from "../../text/typed-text.ts";
import { patchPaths } from "./patch-paths.ts";
import { storableFact } from "./storable-facts.ts";
import type { CallInput, CallResult, SkillVia } from "./transcript.ts";

const COMMAND_HEAD_CHARS = 3000;
const COMMAND_TAIL_CHARS = 1000;
const ARGUMENT_CHARS = 160;
const MAX_ARGUMENTS = 6;
const PATHS_CHARS = 2000;

type Arguments = Record<string, unknown>;

/** What is kept of a call's arguments: the command, the paths and hashes of an edit, never a file's content. */
export function callInput(name: string, input: unknown): CallInput {
  const tool = toolName(name);
  const given = (typeof input === "string" ? { input } : (input ?? {})) as Arguments;
  switch (tool) {
    case "shell": {
      const command = commandLine(given.command ?? given.cmd);
      // Older Codex models apply patches through the shell.
      if (/^apply_patch\b/.test(command)) return { ...patchInput(command), name };
      const text = storable(withoutHeredocText(command), COMMAND_HEAD_CHARS, COMMAND_TAIL_CHARS);
      const cwd = storableFact(first(given, "workdir", "working_directory", "dir_path"));
      const escalated =
        given.sandbox_permissions === "require_escalated" ||
        given.with_escalated_permissions ||
        given.dangerouslyDisableSandbox;
      return { tool, name, text, cwd, via: escalated ? "escalated" : undefined };
    }
    case "read":
      return { tool, name, paths: pathOf(given) };
    case "write":
    case "edit": {
      const patch = first(given, "input", "patch", "patchText");
      return patch ? { ...patchInput(patch), name } : { tool, name, paths: pathOf(given), ...editHashes(given) };
    }
    case "todo":
    case "plan":
      return { tool, name };
    default:
      return { tool, name, text: shortArguments(given) };
  }
}

function first(given: Arguments, ...keys: string[]): string | undefined {
  return keys.map((key) => given[key]).find((value) => typeof value === "string");
}

function pathOf(given: Arguments): string | undefined {
  return storableFact(
    first(
      given,
      "file_path",
      "path",
      "absolute_path",
      "notebook_path",
      "target_file",
      "filePath",
      "targetFile",
      "relativeWorkspacePath",
    ),
  );
}

function commandLine(command: unknown): string {
  if (!Array.isArray(command)) return typeof command === "string" ? command : "";
  const argv = command.map(String);
  const isScript = argv.length >= 3 && /^-(?:l?c|Command)$/.test(argv.at(-2) ?? "") && /sh|shell/.test(argv[0] ?? "");
  if (isScript) return argv.at(-1) ?? "";
  return argv.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

/** A heredoc usually holds a file's content. Its first characters stay, and so do the commands after it. */
function withoutHeredocText(command: string): string {
  if (!command.includes("<<")) return command;
  let kept = "";
  let from = 0;
  for (const opening of command.matchAll(/<<-?\s?(["']?)([A-Za-z_]\w{0,40})\1[^\n]{0,500}\n/g)) {
    if (opening.index < from) continue;
    const start = opening.index + opening[0].length;
    const end = command.indexOf(`\n${opening[2]}`, start - 1);
    if (end < 0) break;
    if (end < start) continue;
    kept += command.slice(from, start) + storable(command.slice(start, end), ARGUMENT_CHARS, 0);
    from = end;
  }
  return kept + command.slice(from);
}

function editHashes(given: Arguments): Pick<CallInput, "editBefore" | "editAfter"> {
  const edits = (Array.isArray(given.edits) ? given.edits : [given]) as Arguments[];
  const hashOf = (...keys: string[]) => shortId(...edits.map((edit) => first(edit ?? {}, ...keys) ?? ""));
  return {
    editBefore: hashOf("old_string", "oldText", "old_str", "oldString"),
    editAfter: hashOf(
      "new_string",
      "newText",
      "new_str",
      "content",
      "contents",
      "file_text",
      "new_source",
      "newString",
      "code_edit",
      "streamingContent",
    ),
  };
}

function patchInput(patch: string): Omit<CallInput, "name"> {
  const hashOf = (sign: RegExp) => shortId((patch.match(sign) ?? []).map((line) => line.slice(1)).join("\n"));
  const paths = storable(patchPaths(patch).join("\n"), PATHS_CHARS, 0) || undefined;
  return { tool: "edit", paths, editBefore: hashOf(/^-.*/gm), editAfter: hashOf(/^\+.*/gm) };
}

function shortArguments(given: Arguments): string | undefined {
  const entries = Object.entries(given).filter(([, value]) => typeof value !== "object");
  if (entries.length === 0) return undefined;
  const isLong = (value: unknown): value is string =>
    typeof value === "string" && (value.length > ARGUMENT_CHARS || value.includes("\n"));
  const short = entries
    .slice(0, MAX_ARGUMENTS)
    .map(([key, value]) => [clip(key, 40, 0), isLong(value) ? storable(value, ARGUMENT_CHARS, 0) : value]);
  // Redacted as a whole: some secrets are known only by the name in front of them.
  return storable(JSON.stringify(Object.fromEntries(short)), COMMAND_HEAD_CHARS, 0);
}

const ERROR_END_CHARS = 1200;
const HIDDEN_ERROR_CHARS = 300;
const REMEMBERED_ERRORS = 3;
const MIN_REMEMBERED_CHARS = 12;

/** Reads the output of shell calls that exit with 0 behind a pipe or a `;`. It must see one file's results in order. */
export function hiddenErrorReader(): (call: CallInput & CallResult, output: string | undefined) => string | undefined {
  let latest: string[] = [];
  return ({ tool, text = "", outcome, error }, output) => {
    if (tool !== "shell") return error;
    const line = outcome === "failed" ? (errorLine(plainOutput(error ?? "")) ?? "") : "";
    if (line.length >= MIN_REMEMBERED_CHARS) latest = [line, ...latest].slice(0, REMEMBERED_ERRORS);
    if (outcome !== "ok" || output === undefined || !hidesExitCode(text)) return error;
    const hidden = hiddenError(output, latest);
    return hidden && storable(hidden, HIDDEN_ERROR_CHARS, 0);
  };
}

/** What is kept of a call's result: the output only if it went wrong. */
export function storableResult({ outcome, exitCode, error = "" }: CallResult): CallResult {
  return {
    outcome: outcome === "failed" && error.startsWith(MARKER) ? "blocked" : outcome,
    exitCode: Number.isSafeInteger(exitCode) ? exitCode : undefined,
    error: outcome === "ok" || outcome === "unknown" ? undefined : errorText(error),
  };
}

/** A tool's output without what a harness or our own hooks appended to it. */
function errorText(output: string): string {
  const appended = output.search(/\n(?:<system-reminder>|<hook_context>|\[toldyou\])/);
  const own = appended < 0 ? output : output.slice(0, appended);
  return storable(own.replace(/<\/?tool_use_error>/g, "").trim(), ERROR_END_CHARS, ERROR_END_CHARS);
}

const SKILL_FILE = /([\w.:-]{1,80})[/\\]SKILL\.md\b/;
const READING_COMMAND = /^(?:cat|sed|head|bat|nl|Get-Content|type)\s/;

/** The skill that a call loads, through the skill tool or by reading its SKILL.md. */
export function skillLoadedBy(
  { tool, text = "", paths }: CallInput,
  input: unknown,
): { name: string; via: SkillVia } | undefined {
  if (tool === "skill") {
    const { skill, name, id } = (input ?? {}) as Record<string, unknown>;
    return { name: String(skill ?? name ?? id ?? ""), via: "tool" };
  }
  const read = tool === "read" ? paths : READING_COMMAND.test(text) ? text : undefined;
  const name = read?.includes("SKILL.md") ? SKILL_FILE.exec(read)?.[1] : undefined;
  return name ? { name, via: "read" } : undefined;
}
