import { posix } from "node:path";
import { normalFolder } from "../projects/folder-name.ts";
import { commandsOf, type ShellCommand } from "../shell/commands.ts";
import { matchesCommand, spellingsOf } from "../shell/matches-command.ts";
import type { Call } from "./call.ts";
import { type Matcher, mayMatch, type PathPattern, type Pattern } from "./matcher.ts";
import { withTilde } from "./with-tilde.ts";

// Codex has no tool for reading files, and uses these.
const FILE_PROGRAMS = new Set(["cat", "head", "tail", "nl", "less", "bat", "sed", "tee", "get-content"]);

/** A call, parsed once for any number of matchers. */
export interface ParsedCall {
  tool: string;
  commands: ShellCommand[];
  /** The text of all its commands, in which to look for what a pattern needs. */
  commandText: string;
  absolutePaths: string[];
  /** Relative to the checkout, for the files that are known to be in it. */
  projectPaths: string[];
}

export function parseCall(call: Call): ParsedCall {
  const { command = "", cwd = "", home } = call;
  const written = command ? commandsOf(command) : [];
  const withoutHome = withTilde(command, home);
  const commands = withoutHome === command ? written : [...written, ...commandsOf(withoutHome)];
  const paths = [...call.paths, ...written.flatMap(filesOf)].map((path) => within(cwd, path));
  const top = paths.length > 0 && call.top && `${normalFolder(call.top)}/`;
  return {
    tool: call.tool.toLowerCase(),
    commands,
    commandText: commands.flatMap((one) => spellingsOf(one).map((words) => words.join(" "))).join("\n"),
    absolutePaths: paths.flatMap((path) => [path, withTilde(path, home)]),
    projectPaths: paths.map((path) => (top && path.startsWith(top) ? path.slice(top.length) : path.replace(/^\//, ""))),
  };
}

function filesOf({ program, expanded, writes, folder = "" }: ShellCommand): string[] {
  const operands = FILE_PROGRAMS.has(program) ? expanded.slice(1).filter((word) => !word.startsWith("-")) : [];
  const files = program === "sed" ? operands.slice(1) : operands;
  return [...files, ...writes].map((file) => within(folder, file));
}

function within(folder: string, path: string): string {
  const normal = normalFolder(path);
  return /^(?:[/~]|[A-Z]:)/.test(normal) ? posix.normalize(normal) : posix.join(normalFolder(folder), normal);
}

/** Whether the command, path or tool triggers match a call that is about to run. */
export function matchesCall(matcher: Pick<Matcher, "commands" | "paths" | "tools">, call: ParsedCall): boolean {
  const { commands, paths, tools } = matcher;
  if (tools.length > 0 && !tools.includes(call.tool)) return false;
  if (commands.length === 0 && paths.length === 0) return tools.length > 0;
  return (
    (call.commands.length > 0 && commands.some((pattern) => matchesCommands(pattern, call))) ||
    (call.projectPaths.length > 0 && paths.some((pattern) => matchesPath(pattern, call)))
  );
}

/** False only if `matchesCall` is, and found without running a regular expression. */
export function mayMatchCall(matcher: Pick<Matcher, "commands" | "paths" | "tools">, call: ParsedCall): boolean {
  const { commands, paths, tools } = matcher;
  return (
    tools.includes(call.tool) ||
    (call.commands.length > 0 && commands.some((pattern) => mayMatch(pattern, call.commandText))) ||
    call.absolutePaths.some((path) => paths.some((pattern) => mayMatch(pattern, path)))
  );
}

function matchesCommands(pattern: Pattern, call: ParsedCall): boolean {
  if (!mayMatch(pattern, call.commandText)) return false;
  const expression = new RegExp(pattern.source, "s");
  return call.commands.some((command) => matchesCommand(expression, command));
}

function matchesPath(pattern: PathPattern, call: ParsedCall): boolean {
  const paths = pattern.absolute ? call.absolutePaths : call.projectPaths;
  return paths.some((path) => mayMatch(pattern, path) && new RegExp(pattern.source).test(path));
}
