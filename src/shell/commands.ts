import { posix } from "node:path";
import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { isOpaque } from "./opaque.ts";
import { type PlainCommand, plainCommands } from "./plain-line.ts";
import { asBash, looksLikePowerShell } from "./powershell.ts";
import { filesWritten, inputOf, redirectText } from "./redirects.ts";
import { asLine, handedOn } from "./runners.ts";
import { setArguments, setVariables } from "./variables.ts";
import {
  expansionsOf,
  fieldsOf,
  plainWord,
  programName,
  type ShellWord,
  shellWord,
  type Variables,
  valuesOf,
} from "./words.ts";
import { ASSIGNMENT, findActions, innerScript, movedBy, RUNS_OTHERS, takesScript, wrappedAt } from "./wrappers.ts";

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
  /** Only from `everyCommandOf`: the programs that were given it to run, such as `ssh` or `uv`. */
  runners?: string[];
  /** Only from `everyCommandOf`: it runs on another machine or in a container. */
  remote?: boolean;
  /** Only from `everyCommandOf`: it runs text that the line does not show. */
  opaque?: boolean;
}

/** Undefined stands for the folder that the line starts in. */
interface Shell {
  folder: string | undefined;
  /** For `cd -` and `popd`. */
  previous: string | undefined;
  pushed: (string | undefined)[];
}

/** What a line has defined so far, by name. */
interface Definitions {
  functions: Map<string, SyntaxNode>;
  aliases: Map<string, string>;
  /** The text of the files that it wrote. */
  files: Map<string, string>;
}

interface Scope {
  /** Set when commands are followed as far as the line shows them. */
  defined?: Definitions;
  runners?: string[];
  remote?: boolean;
  /** Within a loop that is being read once for each of its values. */
  inLoop?: boolean;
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
const MAX_COMMANDS = 20_000;
const MAX_FOLDER_CHARS = 1024;
const CHANGES_FOLDER = new Set(["cd", "chdir", "set-location", "pushd", "push-location", "popd", "pop-location"]);

/** In the order in which they start. Never throws: a broken or clipped line gives what could be read of it. */
export function commandsOf(line: string): ShellCommand[] {
  return read(line, undefined);
}

/**
 * For guards: also the commands that run through a variable, a function, an alias, a script that the line writes,
 * inline code or a program such as `ssh`. It throws rather than leave a part of the line unread.
 */
export function everyCommandOf(line: string, direct?: ShellCommand[]): ShellCommand[] {
  // Most lines hide nothing, and need no more than `commandsOf`, whose result may be given as `direct`.
  if (!/["'$`(){<>\\]/.test(line.replaceAll("2>&1", ""))) {
    const commands = direct ?? commandsOf(line);
    if (!commands.some(mayHide)) return commands;
  }
  return read(line, { functions: new Map(), aliases: new Map(), files: new Map() });
}

function mayHide(command: ShellCommand): boolean {
  const { wrappers, program, argv, fedBy } = command;
  return (
    wrappers.length > 0 ||
    program === "alias" ||
    outputOf(fedBy) !== undefined ||
    isOpaque(command, argv, undefined, commandsOf) ||
    handedOn([program, ...argv.slice(1)], undefined).length > 0
  );
}

function read(line: string, defined: Definitions | undefined): ShellCommand[] {
  const scope: Scope = {
    defined,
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
    const isPowerShell = looksLikePowerShell(line);
    const plain = defined || isPowerShell ? undefined : plainCommands(line);
    if (plain) for (const command of plain) runPlain(command, scope);
    else visit(parse(isPowerShell ? asBash(line) : line.replaceAll("\r\n", "\n")), scope);
  } catch (error) {
    // Nesting deep enough to exhaust the stack.
    if (defined || !(error instanceof RangeError)) throw error;
  }
  return scope.found;
}

function runPlain({ words, redirects, piped }: PlainCommand, scope: Scope): void {
  const first = scope.found.length;
  run(words, undefined, piped ? { ...scope, fedBy: scope.found.at(-1) } : scope);
  if (redirects.length > 0) scope.found[first]?.layers.unshift([...words.map(({ shown }) => shown), ...redirects]);
}

function visit(node: SyntaxNode, scope: Scope): void {
  if (scope.defined && (scope.depth >= MAX_DEPTH || scope.found.length > MAX_COMMANDS)) {
    throw new Error("the command is too long or too deeply nested");
  }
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
    case "Function":
      scope.defined?.functions.set(node.name.value, node.body);
      break;
    case "For": {
      if (!node.wordlist?.length) break;
      const values = expansionsOf(node.wordlist, scope.variables);
      scope.variables.set(node.name.value, values);
      if (!scope.defined || scope.inLoop) break;
      for (const word of node.wordlist) visit(word, scope);
      for (const value of values) {
        scope.variables.set(node.name.value, [value]);
        visit(node.body, { ...scope, inLoop: true });
      }
      return;
    }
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
  if (!node.name) {
    // A redirection alone empties its file.
    const writes = scope.defined ? filesWritten(node.redirects, scope.variables) : [];
    if (writes.length > 0) run([plainWord(":")], undefined, { ...scope, writes });
    return;
  }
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
  if (scope.defined && scope.depth >= MAX_DEPTH) throw new Error("the command is too deeply nested");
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
      runners: scope.runners,
      remote: scope.remote,
    };
    scope.found.push(found);
    if (scope.defined) follow(found, words, scope, scope.defined);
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
  if (at !== undefined && !script) {
    const assignments = [...scope.assignments, ...argv.slice(0, at).filter((word) => ASSIGNMENT.test(word))];
    const moved = scope.defined && movedBy(program, argv.slice(0, at));
    const shell = moved ? shellAfter(scope.shell, "cd", ["cd", moved]) : scope.shell;
    run(words.slice(at), input, { ...within(program, scope), assignments, shell });
  } else if (script) {
    const shell = program === "eval" ? scope.shell : { ...scope.shell };
    const given = scope.defined && script.args?.length ? withArguments(scope, script.args) : scope;
    visit(parse(script.powershell ? asBash(script.source) : script.source), { ...within(program, given), shell });
  }
}

/** Reads on into whatever a command runs in its turn. */
function follow(command: ShellCommand, words: ShellWord[], scope: Scope, defined: Definitions): void {
  const { program, writes, fedBy } = command;
  const inner = { ...scope, depth: scope.depth + 1 };
  const spelled = words.flatMap(fieldsOf);
  const [name = "", ...args] = spelled;
  const piped = command.input ?? outputOf(fedBy) ?? defined.files.get(fileName(fedBy?.expanded.at(-1) ?? ""));
  if (isOpaque(command, spelled, piped, commandsOf)) command.opaque = true;
  const printed = /^(?:\$\(.*\)|`.*`)$/s.test(name) && outputOf(commandsOf(name.replace(/^\$?.|.$/g, "")).at(-1));
  if (printed) visit(parse(`${printed} ${asLine(args)}`), inner);
  setVariables(program, args, piped, scope.variables);
  // A variable that the line does not set is taken for what it is called: $GIT for git.
  const guess = /^\$\{?(\w+)(?::?-([\w./-]+))?\}?$/.exec(name);
  const runs = guess ? (guess[2] ?? guess[1]?.toLowerCase().replace(/^shell$/, "sh") ?? "") : name;
  if (runs !== command.argv[0]) {
    run([runs, ...args].map(plainWord), command.input, inner);
    return;
  }
  if (words.some(({ expansions }) => expansions)) {
    command.expanded = spelled;
    command.layers.push(spelled.map((word) => asLine([word])));
  }
  if (piped && command.wrappers.at(-1) === "xargs" && program !== "rm") {
    const added = piped.trim().split(/\s+/);
    const filled = args.includes("{}") ? args.flatMap((arg) => (arg === "{}" ? added : arg)) : [...args, ...added];
    run([name, ...filled].map(plainWord), undefined, { ...within("piped", scope), fedBy: undefined });
  }
  const output = program === "tee" ? piped : outputOf(command);
  for (const file of program === "tee" ? args : writes) if (output) defined.files.set(fileName(file), output);
  for (const [, alias = "", text = ""] of program === "alias" ? args.map((arg) => arg.split(/^([^=]*)=/)) : []) {
    defined.aliases.set(alias, text);
  }

  const body = defined.functions.get(name);
  const alias = defined.aliases.get(name);
  const without = <Value>(map: Map<string, Value>) => new Map([...map].filter(([key]) => key !== name));
  if (body)
    visit(body, { ...withArguments(inner, args), defined: { ...defined, functions: without(defined.functions) } });
  if (alias)
    visit(parse(`${alias} ${asLine(args)}`), { ...inner, defined: { ...defined, aliases: without(defined.aliases) } });

  const operand = args.find((arg) => !arg.startsWith("-")) ?? "";
  const file = defined.files.get(fileName(operand));
  const isShell = takesScript(program);
  const substituted = operand.startsWith("<(") ? outputOf(scope.found.at(-2)) : undefined;
  const script = isShell ? (file ?? substituted ?? (/^\/dev\//.test(operand) ? piped : undefined)) : undefined;
  const itself = name.includes("/") ? defined.files.get(fileName(name)) : undefined;
  const source = script ?? itself;
  if (source) visit(parse(source), { ...withArguments(inner, args.slice(script ? 1 : 0)), shell: { ...scope.shell } });

  for (const { script, remote, fed } of handedOn([program, ...args], file ?? piped)) {
    visit(parse(script), {
      ...(fed ? within("xargs", scope) : { ...inner, fedBy: piped === undefined ? fedBy : undefined }),
      shell: { ...scope.shell },
      writes: [],
      runners: [...(scope.runners ?? []), program],
      remote: remote || scope.remote,
    });
  }
}

function fileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function withArguments(scope: Scope, args: string[]): Scope {
  const variables = new Map(scope.variables);
  setArguments(variables, args);
  return { ...scope, variables };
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
  if (command?.program === "echo" || command?.program === "printf") {
    const words = command.expanded.slice(1).filter((word, at) => at > 0 || !/^(?:-[neE]+|%s(?:\\n)?)$/.test(word));
    return words.join(" ").replaceAll("\\n", "\n");
  }
  // In PowerShell, a string alone prints itself.
  if (command?.argv.length === 1 && command.argv[0]?.includes("\n")) return command.argv[0];
  return command?.program === "cat" ? command.input : undefined;
}
