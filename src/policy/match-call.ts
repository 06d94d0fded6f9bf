import { posix } from "node:path";
import { once } from "es-toolkit";
import { normalFolder } from "../projects/folder-name.ts";
import { commandsOf, everyCommandOf, type ShellCommand } from "../shell/commands.ts";
import { matchesCommand, spellingsOf } from "../shell/matches-command.ts";
import type { Call } from "./call.ts";
import { type Matcher, mayMatch, type PathPattern, type Pattern } from "./matcher.ts";
import { withTilde } from "./with-tilde.ts";

// Codex has no tool for reading files, and uses these.
const FILE_PROGRAMS = new Set(["cat", "head", "tail", "nl", "less", "bat", "sed", "tee", "get-content"]);
const CHANGES_FILES = new Set(["cp", "mv", "rm", "touch", "truncate"]);
const WORD_OR_LINE_END = /\n|(?:"[^"]*"|'[^']*'|\S)+/g;
const MAX_CHAIN_WORDS = 200;

/** A call, parsed once for any number of matchers. */
export interface ParsedCall {
  tool: string;
  commands: ShellCommand[];
  /** The command line as written, and with the home folder as `~`. */
  lines: string[];
  /** The text of all its commands, in which to look for what a pattern needs. */
  commandText: string;
  /** The same for a guard. Undefined if the line is too tangled to follow. */
  followed(): Pick<ParsedCall, "commands" | "commandText"> | undefined;
  absolutePaths: string[];
  /** Relative to the checkout, for the files that are known to be in it. */
  projectPaths: string[];
}

export function parseCall(call: Call): ParsedCall {
  const { command = "", cwd = "", home } = call;
  const written = command ? commandsOf(command) : [];
  const withoutHome = withTilde(command, home);
  const commands = withoutHome === command ? written : [...written, ...commandsOf(withoutHome)];
  const paths = [...call.paths, ...written.flatMap(filesOf)].map((path) => within(cwd, expandHome(path, home)));
  const top = paths.length > 0 && call.top && `${normalFolder(call.top)}/`;
  const lines = [...new Set([command, withoutHome])].map((line) => line.replace(/(?:\\\r?\n|[ \t])+/g, " "));
  const textOf = (all: ShellCommand[]) =>
    [...all.flatMap((one) => spellingsOf(one).map((words) => words.join(" "))), ...lines].join("\n");
  const commandText = textOf(commands);
  return {
    lines,
    tool: call.tool.toLowerCase(),
    commands,
    commandText,
    followed: once(() => {
      try {
        const own = everyCommandOf(command, written);
        if (own === written) return { commands, commandText };
        const all = withoutHome === command ? own : [...own, ...everyCommandOf(withoutHome)];
        return { commands: all, commandText: textOf(all) };
      } catch {
        return undefined;
      }
    }),
    absolutePaths: paths.flatMap((path) => [path, fromHome(path, home)]),
    projectPaths: paths.map((path) => (top && path.startsWith(top) ? path.slice(top.length) : path.replace(/^\//, ""))),
  };
}

function filesOf({ program, expanded, writes, folder = "" }: ShellCommand): string[] {
  const takesFiles = FILE_PROGRAMS.has(program) || CHANGES_FILES.has(program);
  const operands = takesFiles ? expanded.slice(1).filter((word) => !word.startsWith("-")) : [];
  // The first operand of sed is its script, unless an option holds that.
  const editsInPlace = expanded.some((word) => /^(?:-[a-zA-Z]*i|--in-place)/.test(word));
  const files = program === "sed" ? operands.slice(operands.length > 1 || !editsInPlace ? 1 : 0) : operands;
  return [...files, ...writes].map((file) => within(folder, expandHome(file)));
}

/** Most files are in the person's own home, and for those a hook compiles no expression. */
function fromHome(path: string, home?: string): string {
  return home && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : withTilde(path, home);
}

function expandHome(path: string, home = "~"): string {
  return path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=$|\/)/, () => home);
}

function within(folder: string, path: string): string {
  const normal = normalFolder(path);
  return /^(?:[/~]|[A-Z]:)/.test(normal) ? posix.normalize(normal) : posix.join(normalFolder(folder), normal);
}

/** Whether the command, path or tool triggers match a call that is about to run. */
export function matchesCall(matcher: Pick<Matcher, "commands" | "paths" | "tools">, call: ParsedCall): boolean {
  const { commands, paths, tools } = matcher;
  if (tools.length > 0 && !usesTool(call, tools)) return false;
  if (commands.length === 0 && paths.length === 0) return tools.length > 0;
  return (
    (call.commands.length > 0 && commands.some((pattern) => matchesCommands(pattern, call))) ||
    (call.projectPaths.length > 0 && paths.some((pattern) => matchesPath(pattern, call)))
  );
}

/** False only if `matchesCall` is, and found without running a regular expression. */
export function mayMatchCall(matcher: Pick<Matcher, "commands" | "paths" | "tools">, call: ParsedCall): boolean {
  const { commands, paths, tools } = matcher;
  if (commands.length + paths.length === 0) return usesTool(call, tools);
  return (
    (call.commands.length > 0 && commands.some((pattern) => mayMatch(pattern, asSeenBy(pattern, call).commandText))) ||
    call.absolutePaths.some((path) => paths.some((pattern) => mayMatch(pattern, path)))
  );
}

/** Any tool that runs a command counts as the shell. */
function usesTool({ tool, commands }: ParsedCall, tools: string[]): boolean {
  return tools.includes(tool) || (commands.length > 0 && tools.includes("shell"));
}

function asSeenBy({ unlessRunBy }: Pattern, call: ParsedCall): Pick<ParsedCall, "commands" | "commandText"> {
  return (unlessRunBy && call.followed()) || call;
}

function matchesCommands(pattern: Pattern, call: ParsedCall): boolean {
  const seen = asSeenBy(pattern, call);
  if (!mayMatch(pattern, seen.commandText)) return false;
  const expression = new RegExp(pattern.source, `s${pattern.flags ?? ""}`);
  const own = seen.commands.filter(({ runners }) => !runners?.some((name) => pattern.unlessRunBy?.includes(name)));
  const commands = pattern.chained ? [...own, ...chainsOf(call)] : own;
  return commands.some((command) => matchesCommand(expression, command));
}

/** Each command with the rest of its line, for a pattern such as `^curl .*\| *sh`. */
function chainsOf({ commands, lines }: ParsedCall): ShellCommand[] {
  const starting = new Map(commands.flatMap((one) => one.layers.map(([first]) => [first, one] as const)));
  return lines.flatMap((line) => {
    const words = line.match(WORD_OR_LINE_END) ?? [];
    return words.flatMap((word, index) => {
      const command = starting.get(word) ?? starting.get(word.split(/[|&;]/)[0]);
      if (!command) return [];
      const rest = [...words.slice(index, index + MAX_CHAIN_WORDS), "\n"];
      return { ...command, program: "", layers: [rest.slice(0, rest.indexOf("\n"))] };
    });
  });
}

function matchesPath(pattern: PathPattern, call: ParsedCall): boolean {
  const paths = pattern.absolute ? call.absolutePaths : call.projectPaths;
  return paths.some((path) => mayMatch(pattern, path) && new RegExp(pattern.source).test(path));
}
