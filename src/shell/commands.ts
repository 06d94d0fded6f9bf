import { posix } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { asBash, looksLikePowerShell } from "./powershell.ts";
import { filesWritten, inputOf, redirectText } from "./redirects.ts";
import { expansionsOf, programName, type ShellWord, shellWord, type Variables, valuesOf } from "./words.ts";
import { ASSIGNMENT, findActions, innerScript, RUNS_OTHERS, wrappedAt } from "./wrappers.ts";

/** A command that a line really runs. */
export interface ShellCommand {
  /** Unquoted words, from the program on. */
  argv: string[];
  /** `argv[0]` in lower case, without its folder or `.exe`. */
  program: string;
  /** `argv` as written, without assignments, wrappers and redirections. Try patterns with `matchesCommand`. */
  text: string;
  /** `argv` with the line's own variables and braces expanded. Globs and unknown variables stay. */
  expanded: string[];
  /** `NAME=value`, before the command or given to `env`. */
  assignments: string[];
  /** The programs that run it, outermost first: `sudo`, `timeout`, `xargs`, `bash`. */
  wrappers: string[];
  /** The written words of each layer around it, outermost first, with the redirections. */
  layers: string[][];
  /** The files that it redirects into, devices apart. */
  writes: string[];
  /** Where an earlier `cd` moved to: absolute, or relative to where the line began. */
  folder?: string;
  /** The command that is piped into it, or the `find` that runs it. */
  fedBy?: ShellCommand;
  /** The text of its heredoc or here-string. */
  input?: string;
}

/** Undefined stands for the folder that the line starts in. */
interface Shell {
  folder: string | undefined;
  /** For `cd -` and `popd`. */
  previous: string | undefined;
  pushed: (string | undefined)[];
}

interface Scope {
  found: ShellCommand[];
  depth: number;
  variables: Variables;
  /** Shared by the commands of one shell process, since `cd` changes it for those that follow. */
  shell: Shell;
  assignments: string[];
  wrappers: string[];
  writes: string[];
  fedBy: ShellCommand | undefined;
}

// Each level parses its text again.
const MAX_DEPTH = 12;
const MAX_FOLDER_CHARS = 1024;
const CHANGES_FOLDER = new Set(["cd", "chdir", "set-location", "pushd", "push-location", "popd", "pop-location"]);

/** In the order in which they start. Never throws: a broken or clipped line gives what could be read of it. */
export function commandsOf(line: string): ShellCommand[] {
  const scope: Scope = {
    found: [],
    depth: 0,
    variables: new Map(),
    shell: { folder: undefined, previous: undefined, pushed: [] },
    assignments: [],
    wrappers: [],
    writes: [],
    fedBy: undefined,
  };
  try {
    visit(parse(looksLikePowerShell(line) ? asBash(line) : line.replaceAll("\r\n", "\n")), scope);
  } catch (error) {
    // Nesting deep enough to exhaust the stack.
    if (!(error instanceof RangeError)) throw error;
  }
  return scope.found;
}

function visit(node: SyntaxNode, scope: Scope): void {
  let inner = scope;
  switch (node.type) {
    case "Word":
      // Splitting a word into parts is the costly step, and only these characters can start a command in it.
      if (!/[(`]|\$\{[\s|]/.test(node.text)) return;
      break;
    case "Pipeline": {
      const timed = node.prefixes.some(({ type }) => type === "Time");
      const wrappers = timed ? [...scope.wrappers, "time"] : scope.wrappers;
      node.commands.forEach((command, index) => {
        visit(command, { ...scope, wrappers, fedBy: index > 0 ? scope.found.at(-1) : scope.fedBy });
      });
      return;
    }
    case "Subshell":
    case "CommandExpansion":
    case "ProcessSubstitution":
      if (scope.depth >= MAX_DEPTH) return;
      inner = { ...scope, depth: scope.depth + 1, shell: { ...scope.shell } };
      if (node.type !== "Subshell") inner.writes = [];
      break;
    case "Redirected":
      inner = { ...scope, writes: [...scope.writes, ...filesWritten(node.redirects, scope.variables)] };
      break;
    case "For":
      if (node.wordlist?.length) scope.variables.set(node.name.value, expansionsOf(node.wordlist, scope.variables));
      break;
  }
  forEachChild(node, (child) => visit(child, inner));
  if (node.type === "Command") visitCommand(node, scope);
}

function visitCommand(node: Command, scope: Scope): void {
  const prefix = node.prefix.filter((part) => part.type === "Assignment");
  for (const part of node.name ? node.args : prefix) {
    if (part.type !== "Assignment") continue;
    const values = expansionsOf(part.value.type === "Word" ? [part.value] : part.value.elements, scope.variables);
    if (values.length > 0) scope.variables.set(part.name, values);
  }
  if (!node.name) return;
  const words = [node.name, ...node.args].map((word) => shellWord(word, scope.variables));
  if (prefix.length === 0 && node.redirects.length === 0) {
    run(words, undefined, scope);
    return;
  }
  const assigned = prefix.map((part) => shellWord(part, scope.variables));
  const written = [...[...assigned, ...words].map(({ shown }) => shown), ...node.redirects.map(redirectText)];
  const assignments = [...scope.assignments, ...assigned.map(({ value }) => value)];
  const writes = [...scope.writes, ...filesWritten(node.redirects, scope.variables)];
  const first = scope.found.length;
  run(words, inputOf(node.redirects), { ...scope, assignments, writes });
  scope.found[first]?.layers.unshift(written);
}

function run(words: ShellWord[], input: string | undefined, scope: Scope): void {
  const argv = words.map(({ value }) => value);
  const program = programName(argv[0] ?? "");
  if (!program) return;
  const first = scope.found.length;
  const unwraps = RUNS_OTHERS.has(program) && scope.depth < MAX_DEPTH;
  if (unwraps) runWrapped(program, words, input, scope);
  const shown = words.map((word) => word.shown);
  if (scope.found.length === first) {
    const { assignments, wrappers, writes, fedBy, shell } = scope;
    const expanded = words.some(({ expansions }) => expansions) ? words.flatMap(valuesOf) : argv;
    const text = shown.join(" ");
    const found = {
      argv,
      program,
      text,
      expanded,
      assignments,
      wrappers,
      layers: [],
      writes,
      folder: shell.folder,
      fedBy,
      input,
    };
    scope.found.push(found);
    if (CHANGES_FOLDER.has(program)) Object.assign(shell, shellAfter(shell, program, expanded));
    for (const span of program === "find" && unwraps ? findActions(argv) : []) {
      run(words.slice(...span), undefined, { ...within(program, scope), fedBy: found });
    }
  }
  scope.found[first]?.layers.unshift(shown);
}

function runWrapped(program: string, words: ShellWord[], input: string | undefined, scope: Scope): void {
  const argv = words.map(({ value }) => value);
  const at = wrappedAt(argv);
  const script = innerScript(argv, input ?? outputOf(scope.fedBy));
  if (at !== undefined) {
    const assignments = [...scope.assignments, ...argv.slice(0, at).filter((word) => ASSIGNMENT.test(word))];
    run(words.slice(at), input, { ...within(program, scope), assignments });
  } else if (script) {
    const shell = program === "eval" ? scope.shell : { ...scope.shell };
    visit(parse(script.powershell ? asBash(script.source) : script.source), { ...within(program, scope), shell });
  }
}

function within(wrapper: string, scope: Scope): Scope {
  return { ...scope, depth: scope.depth + 1, wrappers: [...scope.wrappers, wrapper] };
}

function shellAfter(shell: Shell, program: string, argv: string[]): Shell {
  const { folder: previous, pushed } = shell;
  if (program.startsWith("pop")) return { folder: pushed.at(-1), previous, pushed: pushed.slice(0, -1) };
  const deeper = program.startsWith("push") ? [...pushed.slice(-MAX_DEPTH), previous] : pushed;
  return { folder: folderAfter(shell, argv), previous, pushed: deeper };
}

function folderAfter({ folder, previous }: Shell, argv: string[]): string | undefined {
  const target = (argv.slice(1).find((word) => !/^-./.test(word)) ?? "~").replaceAll("\\", "/");
  if (target === "-") return previous;
  const next = folder === undefined || /^(?:[/~$]|[A-Za-z]:)/.test(target) ? target : posix.join(folder, target);
  return next.slice(0, MAX_FOLDER_CHARS);
}

/** What `echo`, `printf` or `cat <<EOF` prints, for a shell that reads it from a pipe. */
function outputOf(command: ShellCommand | undefined): string | undefined {
  if (command?.program === "echo" || command?.program === "printf") return command.argv.at(-1);
  return command?.program === "cat" ? command.input : undefined;
}
