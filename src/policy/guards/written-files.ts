import { commandsOf, type ShellCommand } from "../../shell/commands.ts";
import { subcommandOf } from "../../shell/subcommand.ts";
import type { GuardCall, GuardFacts } from "./guard.ts";
import { beneath, isTemporary, locate } from "./locate.ts";

const CHANGES_ALL = new Set("tee touch mv rm truncate move-item remove-item".split(" "));
const CHANGES_FIRST = new Set("set-content add-content out-file new-item".split(" "));
const CHANGES_LAST = new Set("cp install ln rsync copy-item".split(" "));
const PATCHES = new Set(["patch", "apply_patch", "applypatch"]);

/** The files that a call changes, as far as its words show. Temporary files and the agent's own notes are left out. */
export function writtenFiles(call: GuardCall, facts: GuardFacts): string[] {
  const files =
    call.tool === "shell"
      ? commandsOf(call.command ?? "").flatMap((command) =>
          [...command.writes, ...changedBy(command)].map((file) => locate(file, [call.cwd, command.folder], facts)),
        )
      : (call.paths.length > 0 ? call.paths : ["."]).map((file) => locate(file, [call.cwd], facts));
  const isAgentsOwn = (file: string) =>
    /^\.(?:claude\/(?:plans|projects)|codex\/memories)\//.test(beneath(facts.userHome, file) ?? "");
  return files.filter((file) => !file.startsWith("/dev/") && !isTemporary(file, facts) && !isAgentsOwn(file));
}

function changedBy(command: ShellCommand): string[] {
  const { program } = command;
  const { args, words } = subcommandOf(command);
  if (CHANGES_ALL.has(program)) return words;
  if (CHANGES_FIRST.has(program)) return words.slice(0, 1);
  if (CHANGES_LAST.has(program)) return words.slice(-1);
  if (program === "sed" || program === "perl") {
    return args.some((arg) => /^(?:-[0a-zE]{0,3}i|--in-place)/.test(arg)) ? words.slice(-1) : [];
  }
  const changesTree = program === "git" && ["apply", "mv", "rm"].includes(words[0] ?? "") && !args.includes("--check");
  return changesTree || PATCHES.has(program) ? ["."] : [];
}
