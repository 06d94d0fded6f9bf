import { posix } from "node:path";
import type { ShellCommand } from "../../shell/commands.ts";
import { subcommandOf } from "../../shell/subcommand.ts";
import { commandsIn } from "./commands-in.ts";
import type { GuardCall, GuardFacts } from "./guard.ts";
import { beneath, isTemporary, locate } from "./locate.ts";
import { WRITING_TOOL } from "./names.ts";
import { removalsOf } from "./removals.ts";

const CHANGES_ALL = new Set("tee sponge touch mv move-item rename-item".split(" "));
const CHANGES_FIRST = new Set("set-content add-content out-file new-item ed ex".split(" "));
const COPIES = new Set("cp install ln copy-item copy".split(" "));
const PATCHES = new Set(["patch", "apply_patch", "applypatch"]);
const GIT_CHANGES = new Set("apply mv am cherry-pick revert".split(" "));
const STREAM_EDITORS = new Set(["sed", "gsed", "perl", "ruby"]);
// Formatters, linters and code mods rewrite files when given one of these.
const REWRITING_OPTION = /^--(?:write|fix|in-place|inplace|update-all)$/;
const INTERPRETER = /^(?:python[\d.]*|node|bun|deno|ruby)$/;
const WRITES_IN_CODE = /\b(?:write_text|write_bytes|writeFile(?:Sync)?|File\.write)\(|\bopen\([^)\n]{1,200}, ?["'][wa]/;

/** The files that a call changes, as far as its words show. Temporary files and the agent's own notes are left out. */
export function writtenFiles(call: GuardCall, facts: GuardFacts, changed = changedBy): string[] {
  const byCommands = commandsIn(call).flatMap((command) =>
    command.remote
      ? []
      : [...command.writes, ...changed(command)].map((file) => locate(file, [call.cwd, command.folder], facts)),
  );
  const files = [...namedBy(call).map((file) => locate(file, [call.cwd], facts)), ...byCommands];
  const isAgentsOwn = (file: string) =>
    /^\.(?:claude\/(?:plans|projects)|codex\/memories)\//.test(beneath(facts.userHome, file) ?? "");
  return files.filter((file) => !file.startsWith("/dev/") && !isTemporary(file, facts) && !isAgentsOwn(file));
}

/** "." stands for a file that the call does not name. */
function namedBy({ tool, paths, deletes = [], input }: GuardCall): string[] {
  if (tool === "write" || tool === "edit") return paths.length > 0 ? paths : ["."];
  const path = input?.path ?? input?.file_path;
  return WRITING_TOOL.test(tool) ? [typeof path === "string" ? path : "."] : deletes;
}

/** The files that a command's arguments say it changes. "." stands for those that it does not name. */
export function changedBy(command: ShellCommand): string[] {
  const { program, input = "" } = command;
  const { args, words } = subcommandOf(command);
  if (CHANGES_ALL.has(program)) return words;
  if (CHANGES_FIRST.has(program)) return words.slice(0, 1);
  // To rsync, -t means "keep the times".
  if (program === "rsync") return words.slice(-1);
  if (COPIES.has(program)) return copiesOf(args, words);
  if (STREAM_EDITORS.has(program) && args.some((arg) => /^(?:-[0a-zE]{0,3}i|--in-place)/.test(arg))) {
    const scripts = args.filter((_, at) => /^(?:-[a-zE0]{0,3}[ef]|--expression|--file)$/.test(args[at - 1] ?? ""));
    // BSD's sed takes the suffix of its backups as a word of its own.
    const operands = words.filter((word) => !scripts.includes(word) && !/^(?:\.(?:bak|orig))?$/.test(word));
    const files =
      scripts.length > 0 || args.some((arg) => arg.startsWith("--expression=")) ? operands : operands.slice(1);
    return files.length > 0 ? files : ["."];
  }
  if (program === "dd") return args.flatMap((arg) => (arg.startsWith("of=") ? arg.slice("of=".length) : []));
  if (INTERPRETER.test(program)) {
    const code = `${args.join(" ")} ${input}`;
    return WRITES_IN_CODE.test(code) && !/["']\/tmp\/|tempfile|tmpdir/.test(code) ? ["."] : [];
  }
  const gitChanges = program === "git" && GIT_CHANGES.has(words[0] ?? "") && !args.includes("--check");
  const rewrites = args.some((arg) => REWRITING_OPTION.test(arg) || (arg === "inplace" && program.endsWith("awk")));
  if (gitChanges || rewrites || PATCHES.has(program)) return ["."];
  return removalsOf(command).map(({ target }) => target);
}

function copiesOf(args: string[], words: string[]): string[] {
  const options = args.flatMap((arg) => arg.split(/(?<=^--target-directory)=/));
  const named = options.find((_, at) =>
    /^(?:-[a-z]{0,3}t|--target-directory|-Destination)$/.test(options[at - 1] ?? ""),
  );
  const destination = named ?? words.at(-1);
  if (destination === undefined) return [];
  const sources = words.filter((word) => word !== destination);
  const isFolder = sources.length > 1 || destination.endsWith("/");
  return isFolder ? sources.map((source) => posix.join(destination, posix.basename(source))) : [destination];
}
