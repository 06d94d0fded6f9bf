import type { ShellCommand } from "../../shell/commands.ts";
import { subcommandOf } from "../../shell/subcommand.ts";

const setOf = (names: string) => new Set(names.split(/\s+/));

/** They frame the command that matters. */
const SCAFFOLDING = setOf(`cd pushd popd echo printf pwd true false set export unset sleep source . exit read local
  mktemp date continue break write-host write-output set-location`);

/** They only look at files and processes. */
const READERS =
  setOf(`ls cat head tail sed awk nl wc grep egrep fgrep rg ag find fd tree stat file du which whereis type
  command test [ [[ diff cmp ps pgrep pkill kill lsof sort uniq cut tr less more bat readlink realpath dir where findstr
  get-content get-childitem get-command get-item get-process select-string select-object test-path`);

/** They put their own name before each of their errors. */
const FILE_TOOLS = setOf("cp mv rm mkdir touch chmod ln tee");
const NAMES_A_QUESTION = /\b(?:view|show|status|list|ls|get|log|logs|diff|describe|inspect|info|search|watch|checks)\b/;

const WITHOUT_SUBCOMMANDS =
  setOf(`jq yq curl wget sqlite3 psql mysql cp mv rm mkdir touch chmod ln tar zip unzip ssh scp
  rsync pytest gofmt node ruby perl java javac`);
const TWO_LEVELS = setOf("gh glab aws az gcloud");
const RUNS_A_NAMED_TASK = setOf("run exec x dlx compose mod tool pip -m");
const SUBCOMMAND = /^[a-z][a-z:-]{0,24}\d?$/;

export const isScaffolding = ({ program }: ShellCommand) => SCAFFOLDING.has(program);
export const isReader = ({ program }: ShellCommand) => READERS.has(program);

/** The words of a command as they were written. */
export const writtenWords = ({ layers, argv }: ShellCommand) => layers.at(-1) ?? argv;

/** The program and its subcommands: `gh pr diff`, `npm run lint`, `python -m pytest`. */
export function headOf(command: ShellCommand): string[] {
  const { program, argv } = command;
  if (READERS.has(program) || SCAFFOLDING.has(program) || WITHOUT_SUBCOMMANDS.has(program)) return [program];
  const [first = "", second = ""] = program === "git" ? subcommandOf(command).words : argv.slice(1);
  if (!SUBCOMMAND.test(first) && first !== "-m") return [program];
  const deeper = TWO_LEVELS.has(program) || RUNS_A_NAMED_TASK.has(first);
  return deeper && SUBCOMMAND.test(second) && first !== "api" ? [program, first, second] : [program, first];
}

const PREPARES =
  /(?:^|:)(?:install|i|ci|add|sync|build|compile|generate|codegen|fetch|pull|prune|trust|allow|restore|tidy|download|migrate|stash|use|venv|rebuild|up|start|init|upgrade|vendor|setup|bootstrap|prepare|develop|activate)(?::|$)/;

/** Whether it readies the ground for another command: an install, a build, a fetch. */
export function prepares(command: ShellCommand): boolean {
  const { program, argv } = command;
  if (["source", ".", "chmod", "export", "unset"].includes(program)) return true;
  if (isReader(command) || isScaffolding(command)) return false;
  if (program === "git") return /^(?:fetch|pull|stash|submodule)$/.test(headOf(command)[1] ?? "");
  return argv.slice(1, 5).some((word) => PREPARES.test(word));
}

export const asksForHelp = ({ argv }: ShellCommand) => argv.some((word) => /^(?:--help|help|--version)$/.test(word));

export const isQuestion = (command: ShellCommand) =>
  NAMES_A_QUESTION.test(headOf(command).join(" ")) || asksForHelp(command);

/** Which command of a line failed, going by what the output names. */
export function culpritOf(commands: ShellCommand[], output: string, subject = ""): ShellCommand | undefined {
  const matters = (command: ShellCommand) => !isScaffolding(command);
  const blamed = subject ? commands.filter((command) => hasWord(command, subject)) : [];
  const [first] = blamed;
  // A failed `cd` is mended by running what follows it somewhere else.
  if (first?.program === "cd") return commands.slice(commands.indexOf(first)).find(matters) ?? first;
  const suspects = blamed.length > 0 ? blamed : commands;
  const real = suspects.filter(matters);
  if (real.length <= 1) return real[0] ?? suspects[0];
  const isNamed = (command: ShellCommand) => {
    const head = headOf(command);
    return `\n${output}`.includes(`\n${command.program}: `) || (head.length > 1 && output.includes(head.join(" ")));
  };
  const seldomFails = (command: ShellCommand) =>
    FILE_TOOLS.has(command.program) || /^git (?:add|status)$/.test(headOf(command).join(" "));
  const isPython = /^(?:Traceback \(most recent|File "<)/m.test(output);
  const interpreter = isPython ? /^(?:python|py$)/ : /^node$/;
  const crashed = (isPython || /^Node\.js v/m.test(output)) && real.find(({ program }) => interpreter.test(program));
  return (
    crashed ||
    (real.findLast(isNamed) ??
      real.find((one) => !isReader(one) && !one.fedBy && !seldomFails(one)) ??
      real.find((one) => !isReader(one) && !one.fedBy) ??
      real.find((one) => !isReader(one)) ??
      real[0])
  );
}

/** Parsers report a flag with its dashes or without, and one letter out of a bundle. */
export function hasWord({ argv, wrappers }: ShellCommand, word: string): boolean {
  if (/^-?\w$/.test(word)) return argv.some((arg) => /^-\w+$/.test(arg) && arg.includes(word.slice(-1)));
  return wrappers.includes(word) || argv.some((arg) => arg.includes(word));
}
