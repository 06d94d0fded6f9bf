import { toolName } from "../../agents/agents.ts";
import { patchPaths } from "../../transcripts/moments/patch-paths.ts";
import type { GuardCall } from "./guard.ts";

type Input = Record<string, unknown>;

const FILE_TOOLS = ["read", "write", "edit"];
// An editor's `command` is a verb such as "create", or a patch.
const RUNS_NOTHING = [...FILE_TOOLS, "skill", "agent"];
// Nearly every call is one of these, and is spared compiling the patterns below.
const OWN_TOOLS = ["Bash", "bash", "Read", "read", "Edit", "edit", "Write", "write", "Grep", "Glob"];
const TERMINAL_TOOL = /shell|bash|terminal|stdin|exec|process|tmux|ssh|keys|run_?(?:command|script)/i;
const CODE_TOOL = /exec|repl|python|eval|run_?code/i;
const DELETING_TOOL = /(?:^|_)(?:delete|remove|rm|trash)(?:_?(?:files?|dir|directory|folder|paths?))?$/i;

/** A tool call as the hooks and guards see it, from an agent's own name for the tool and its arguments. */
export function callOf(agentsName: unknown, agentsInput: unknown): GuardCall {
  const name = typeof agentsName === "string" ? agentsName : "";
  const tool = toolName(name);
  const input = (typeof agentsInput === "object" ? (agentsInput ?? {}) : { input: agentsInput }) as Input;
  const isOwn = OWN_TOOLS.includes(name);
  const command = RUNS_NOTHING.includes(tool) ? undefined : commandIn(input, !isOwn && TERMINAL_TOOL.test(name));
  const files = textsIn(input, "file_path notebook_path path paths target_file filePath");
  // Codex gives a patch as `command`, to its patch tool or to the shell.
  const patch = command ?? (tool === "edit" ? textsIn(input, "command input patch patchText")[0] : undefined) ?? "";
  const isPatch = patch.includes("*** ");
  return {
    tool,
    command,
    paths: FILE_TOOLS.includes(tool) && files.length > 0 ? files : isPatch ? patchPaths(patch) : [],
    input,
    cwd: command && textsIn(input, "workdir cwd working_directory dir_path")[0],
    code: !isOwn && CODE_TOOL.test(name) ? textsIn(input, "code input")[0] : undefined,
    deletes: isPatch
      ? deletedBy(patch, tool)
      : files.length > 0 && !isOwn && DELETING_TOOL.test(name)
        ? files
        : undefined,
  };
}

/** Any tool with a `command` runs it: Monitor, an MCP server's terminal. Others type into a shell that is running. */
function commandIn(input: Input, isTerminal: boolean): string | undefined {
  const keys = isTerminal ? "command cmd commandLine script chars keys input text" : "command cmd";
  const given = keys
    .split(" ")
    .map((key) => input[key])
    .find((value) => value && (typeof value === "string" || Array.isArray(value)));
  if (!given) return textsIn(input, "commands").join("\n") || undefined;
  const quoted = (words: unknown) =>
    Array.isArray(words)
      ? words.map((word) => `'${(typeof word === "string" ? word : "").replaceAll("'", "'\\''")}'`)
      : [];
  return [...(typeof given === "string" ? [given] : quoted(given)), ...quoted(input.args)].join(" ");
}

function textsIn(input: Input, keys: string): string[] {
  return keys
    .split(" ")
    .flatMap((key) => input[key])
    .filter((value): value is string => typeof value === "string" && value !== "");
}

/** A file that a patch deletes and adds again is only rewritten. */
function deletedBy(patch: string, tool: string): string[] | undefined {
  if (tool !== "edit" && !/apply_?patch/.test(patch)) return undefined;
  const named = (verb: string) =>
    Array.from(patch.matchAll(new RegExp(`^\\*{3} ${verb} File: (.+)$`, "gm")), ([, path = ""]) => path.trim());
  const added = new Set(named("Add"));
  const deleted = named("Delete").filter((path) => !added.has(path));
  return deleted.length > 0 ? deleted : undefined;
}
