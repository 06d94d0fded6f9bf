import type { ShellCommand } from "../../shell/commands.ts";
import { subcommandOf } from "../../shell/subcommand.ts";
import { UNKNOWN } from "../../shell/words.ts";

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
  /** For git: the command that lists which files under the target are lost. */
  listing?: string[];
  /** It throws away changes, which an order to reset or revert permits. */
  discards?: boolean;
  /** For a sync: what this folder also holds stays. */
  keptFrom?: string;
  /** It is on another machine or in a container. */
  remote?: boolean;
}

const REMOVERS = new Set(
  "rm grm srm unlink shred rimraf del-cli trash trash-put trash-cli rmtrash remove-item ri del erase rd clear-content".split(
    " ",
  ),
);
const MOVERS = new Set(["mv", "move", "move-item"]);
const TRASH = /(?:^|[/\\])(?:\.Trash(?:es|-\d+)?|share\/Trash|\$Recycle\.Bin)(?:[/\\]|$)/i;
// Moving a file to one of these is deleting it by another name.
const NOWHERE = /^(?:\/dev\/null$|(?:\/tmp|\$\{?TMPDIR\}?)(?:\/|$))/;
const PRINTS_NOTHING = /^(?::|true|cat \/dev\/null|echo(?: -n)? ?|printf ?)$/;
const POWERSHELL_VALUED = /^-(?:ErrorAction|ea|Exclude|Include|Filter)$/i;
const LISTERS = new Set(["ls", "echo", "get-childitem", "gci", "dir", "get-item"]);
const FILTERS = new Set(["grep", "head", "tail", "sort", "uniq", "where-object", "select-object"]);

export function removalsOf(command: ShellCommand): Removal[] {
  const emptied =
    PRINTS_NOTHING.test(command.expanded.join(" ")) && !command.layers.flat().some((word) => word.startsWith(">>"));
  const removals = emptied
    ? command.writes.map((target) => ({ target, folders: [command.folder] }))
    : removedBy(command);
  return removals.map((removal) => ({ ...removal, remote: command.remote }));
}

function removedBy(command: ShellCommand): Removal[] {
  const { program, folder } = command;
  const { args, words } = subcommandOf(command);
  const at = (targets: string[]) => targets.map((target) => ({ target, folders: [folder] }));
  if (args.some((arg) => /^(?:--help|--dry-run|-WhatIf)$/i.test(arg))) return [];
  switch (program) {
    case "find":
      return args.includes("-delete") ? found(command) : [];
    case "git":
      return removedByGit(args, words, folder);
    case "gio":
      return words[0] === "trash" || words[0] === "remove" ? at(words.slice(1)) : [];
    case "truncate":
      return /(?:^| )(?:-s ?|--size[= ])0(?: |$)/.test(args.join(" ")) ? at(words.filter((word) => word !== "0")) : [];
    case "cp":
      return words[0] === "/dev/null" ? at(words.slice(1)) : [];
    case "dd":
      return args.some((arg) => /^if=\/dev\//.test(arg))
        ? at(args.flatMap((arg) => /^of=(?!\/dev\/null)(.+)/.exec(arg)?.[1] ?? []))
        : [];
    case "tar":
      return args.includes("--remove-files") ? at(words.slice(/^-/.test(args[0] ?? "") ? 1 : 2)) : [];
    case "robocopy":
      return args.some((arg) => /^\/(?:mir|purge)$/i.test(arg)) ? synced(words[0], words[1], folder) : [];
    case "rsync": {
      const [source = "", destination = ""] = words.slice(-2);
      if (!args.some((arg) => /^--del/.test(arg)) || args.some((arg) => /^-[a-zA-Z]*n/.test(arg))) return [];
      // Without a final slash, rsync syncs a folder of the source's name inside the destination.
      return synced(source, /[/.]$/.test(source) ? destination : `${destination}/${source.split("/").at(-1)}`, folder);
    }
  }
  let targets = program === "rm" ? words : words.filter((word) => !namesNoFile(word, args));
  if (MOVERS.has(program)) {
    const destination = (args.includes("-t") ? args[args.indexOf("-t") + 1] : targets.at(-1)) ?? "";
    if (!TRASH.test(destination) && !NOWHERE.test(destination)) return [];
    targets = targets.filter((target) => target !== destination);
  } else if (program === "rmdir") {
    // Only cmd.exe's and PowerShell's remove a folder that is not empty.
    if (!args.some((arg) => /^(?:\/{1,2}(?:q\/)?s|-r)/i.test(arg) && !/^\/+s\w/i.test(arg))) return [];
  } else if (!REMOVERS.has(program)) return [];
  const fed =
    command.wrappers.some((name) => name === "xargs" || name === "find") || (targets.length === 0 && command.fedBy);
  const named = at(targets.filter((target) => target !== "" && !(fed && target.includes("{}"))));
  // `del /s *.md` looks in every folder below.
  const recurses = /^(?:del|erase)$/.test(program) && args.some((arg) => /^\/{1,2}s$/i.test(arg));
  if (recurses) return named.map((one) => ({ ...one, target: one.target.replace(/[^/\\]*\*[^/\\]*$/, "**/$&") }));
  return fed ? [...named, ...listedBy(command.fedBy)] : named;
}

function synced(source: string | undefined, target: string | undefined, folder: string | undefined): Removal[] {
  // A colon after a host's name marks another machine.
  return target && !/^[^/]{2,}:/.test(target) ? [{ target, folders: [folder], keptFrom: source }] : [];
}

function removedByGit(args: string[], [verb, ...operands]: string[], folder: string | undefined): Removal[] {
  const folders = [folder, ...args.filter((_, at) => args[at - 1] === "-C")];
  const options = args.slice(args.indexOf(verb ?? "") + 1).filter((arg) => arg.startsWith("-"));
  const has = (letter: string, long?: string) =>
    options.some((option) => option === long || (!option.startsWith("--") && option.includes(letter)));
  const uncommitted = [
    { target: ".", folders, discards: true, listing: ["diff", "--name-only", "--relative", "-z", "HEAD"] },
  ];
  switch (verb) {
    case "rm":
      return has("n", "--cached") ? [] : operands.map((target) => ({ target, folders }));
    case "clean": {
      if (has("n")) return [];
      const excludes = args.flatMap((arg, at) =>
        args[at - 1] === "-e" ? arg : (/^--exclude=(.+)/.exec(arg)?.[1] ?? []),
      );
      const which = has("X") ? ["--ignored", "--exclude-standard"] : has("x") ? [] : ["--exclude-standard"];
      const listing = [
        "ls-files",
        "-z",
        "--others",
        "--directory",
        ...which,
        ...excludes.map((glob) => `--exclude=${glob}`),
      ];
      const paths = operands.filter((operand) => !excludes.includes(operand));
      return (paths.length > 0 ? paths : ["."]).map((target) => ({ target, folders, listing, discards: true }));
    }
    case "reset":
      return options.includes("--hard") ? uncommitted : [];
    // Restoring one named file is an edit of it.
    case "checkout":
    case "switch":
      return has("f", "--force") || options.includes("--discard-changes") || operands.includes(".") ? uncommitted : [];
    case "restore":
      return operands.includes(".") && (!has("S", "--staged") || has("W", "--worktree")) ? uncommitted : [];
    case "worktree": {
      // Without --force, git refuses a worktree that has changes.
      if (operands[0] !== "remove" || !has("f", "--force")) return [];
      const listing = ["ls-files", "-z", "--modified", "--others", "--exclude-standard"];
      return [{ target: ".", folders: [...folders, operands[1]], listing }];
    }
    default:
      return [];
  }
}

/** A switch of cmd.exe, a PowerShell drive such as Env:, or the value of a PowerShell option. */
function namesNoFile(word: string, args: string[]): boolean {
  return (
    /^(?:(?:\/{1,2}[a-z])+$|(?:env|variable|alias|function):)/i.test(word) ||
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
  const days = alternatives.length > 1 ? undefined : /^\+(\d+)$/.exec(valuesOf(/^-mtime$/)[0] ?? "")?.[1];
  return (roots.length > 0 ? roots : ["."]).map((target) => ({
    target,
    folders: [folder],
    names: names.length > 0 ? names : undefined,
    olderThanDays: days === undefined ? undefined : Number(days) + 1,
  }));
}
