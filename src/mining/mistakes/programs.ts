import type { ShellCommand } from "../../shell/commands.ts";
import { subcommandOf } from "../../shell/subcommand.ts";

const setOf = (names: string) => new Set(names.split(/\s+/));

/** They frame the command that matters. */
const SCAFFOLDING = setOf(`cd pushd popd echo printf pwd true false set export unset sleep source . exit read local
  mktemp date continue break write-host write-output set-location`);

/** They look, and their failure is an answer. */
const READERS =
  setOf(`ls cat head tail sed awk nl wc grep egrep fgrep rg ag find fd tree stat file du which whereis type
  command test [ [[ diff cmp ps pgrep pkill kill lsof sort uniq cut tr less more bat readlink realpath dir where findstr
  get-content get-childitem get-command get-item get-process select-string select-object test-path`);

const WITHOUT_SUBCOMMANDS =
  setOf(`jq yq curl wget sqlite3 psql mysql cp mv rm mkdir touch chmod ln tar zip unzip ssh scp
  rsync pytest gofmt node ruby perl java javac`);
const TWO_LEVELS = setOf("gh glab aws az gcloud");
const RUNS_A_NAMED_TASK = setOf("run exec x dlx compose mod tool pip -m");
const SUBCOMMAND = /^[a-z][a-z:-]{0,24}\d?$/;

export const isScaffolding = ({ program }: ShellCommand) => SCAFFOLDING.has(program);
export const isReader = ({ program }: ShellCommand) => READERS.has(program);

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
  /(?:^|:)(?:install|i|ci|add|sync|build|compile|generate|codegen|fetch|pull|prune|trust|allow|restore|tidy|download|migrate|stash|use|venv|rebuild|up|start|init|upgrade|vendor|setup|bootstrap|prepare|develop)(?::|$)/;

/** Whether it readies the ground for another command: an install, a build, a fetch. */
export function prepares(command: ShellCommand): boolean {
  const { program, argv } = command;
  if (program === "source" || program === "." || program === "chmod") return true;
  if (isReader(command) || isScaffolding(command)) return false;
  if (program === "git") return /^(?:fetch|pull|stash|submodule)$/.test(headOf(command)[1] ?? "");
  return argv.slice(1, 5).some((word) => PREPARES.test(word));
}
