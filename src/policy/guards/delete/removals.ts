import type { ShellCommand } from "../../../shell/commands.ts";
import { subcommandOf } from "../../../shell/subcommand.ts";

/** Something that a command would delete. */
export interface Removal {
  /** A path or a glob, as the command gives it. */
  target: string;
  /** The folders that the line moves through first. */
  folders: (string | undefined)[];
  /** For `find`: only what has one of these names. */
  names?: string[];
  /** For `find -mtime +N`: only what is older than this. */
  olderThanDays?: number;
}

const REMOVERS = new Set("rm unlink shred rimraf trash trash-put rmtrash remove-item ri del erase rd".split(" "));
const MOVERS = new Set(["mv", "move-item"]);
const TRASH = /(?:^|[/\\])(?:\.Trash(?:es|-\d+)?|share\/Trash|\$Recycle\.Bin)(?:[/\\]|$)/i;
const POWERSHELL_VALUED = /^-(?:ErrorAction|ea|Exclude|Include|Filter)$/i;
const LISTERS = new Set(["ls", "echo", "get-childitem", "gci", "dir", "get-item"]);
const FILTERS = new Set(["grep", "head", "tail", "sort", "uniq", "where-object"]);
const UNKNOWN = "$_";

export function removalsOf(command: ShellCommand): Removal[] {
  const { program, folder } = command;
  const { args, words } = subcommandOf(command);
  const at = (targets: string[], within?: string) => targets.map((target) => ({ target, folders: [folder, within] }));
  if (args.some((arg) => /^(?:--help|--dry-run|-WhatIf)$/i.test(arg))) return [];
  if (program === "find") return args.includes("-delete") ? found(command) : [];
  if (program === "git") {
    const keepsFiles = args.includes("--cached") || args.includes("-n");
    const within = args.find((_, index) => args[index - 1] === "-C");
    return words[0] === "rm" && !keepsFiles ? at(words.slice(1), within) : [];
  }
  if (program === "gio") return words[0] === "trash" || words[0] === "remove" ? at(words.slice(1)) : [];
  if (program === "npx") return words[0] === "rimraf" ? at(words.slice(1)) : [];
  let targets = program === "rm" ? words : words.filter((word) => !namesNoFile(word, args));
  if (MOVERS.has(program)) {
    const destination = args.includes("-t") ? args[args.indexOf("-t") + 1] : targets.at(-1);
    if (!TRASH.test(destination ?? "")) return [];
    targets = targets.filter((target) => target !== destination);
  } else if (!REMOVERS.has(program)) return [];
  const fed =
    command.wrappers.some((name) => name === "xargs" || name === "find") || (targets.length === 0 && command.fedBy);
  const named = at(targets.filter((target) => target !== "" && !(fed && target.includes("{}"))));
  return fed ? [...named, ...listedBy(command.fedBy)] : named;
}

/** A switch of cmd.exe, a PowerShell drive such as Env:, or the value of a PowerShell option. */
function namesNoFile(word: string, args: string[]): boolean {
  return (
    /^(?:\/[a-z]$|(?:env|variable|alias|function):)/i.test(word) ||
    POWERSHELL_VALUED.test(args[args.indexOf(word) - 1] ?? "")
  );
}

/** What a command's output may name. A filter only narrows it, so its source stands in for it. */
function listedBy(last: ShellCommand | undefined): Removal[] {
  let source = last;
  while (source?.fedBy && FILTERS.has(source.program)) source = source.fedBy;
  if (source?.program === "find") return found(source);
  const folders = [source?.folder];
  if (!source || !LISTERS.has(source.program)) return [{ target: UNKNOWN, folders }];
  const { words } = subcommandOf(source);
  return (words.length > 0 ? words : ["*"]).map((target) => ({ target, folders }));
}

function found({ expanded, folder }: ShellCommand): Removal[] {
  const args = expanded.slice(1).filter((arg) => !/^-[HLPE]$/.test(arg));
  const firstTest = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = firstTest < 0 ? args : args.slice(0, firstTest);
  const valuesOf = (test: RegExp) =>
    args.filter(
      (_, at) => test.test(args[at - 1] ?? "") && !/^(?:!|-not)$/.test(args[at - 2] ?? "") && args[at + 1] !== "-prune",
    );
  // No files are lost with what is empty.
  if (args.includes("-empty") && !args.includes("-o")) return [];
  // An alternative without a name reaches any file.
  const alternatives = args.join(" ").split(/ -or? /);
  const names = alternatives.every((tests) => /-i?name |-prune/.test(tests)) ? valuesOf(/^-i?name$/) : [];
  const days = /^\+(\d+)$/.exec(valuesOf(/^-mtime$/)[0] ?? "")?.[1];
  return (roots.length > 0 ? roots : ["."]).map((target) => ({
    target,
    folders: [folder],
    names: names.length > 0 ? names : undefined,
    olderThanDays: days === undefined ? undefined : Number(days) + 1,
  }));
}
