import { commandsOf, type ShellCommand } from "../../shell/commands.ts";
import { hidesExitCode } from "../../shell/output.ts";
import { parseObject } from "../../text/parse-object.ts";
import type { Outcome } from "../../transcripts/moments/transcript.ts";
import { type Command, GAP } from "./failure.ts";
import { headOf, writtenWords } from "./programs.ts";

const MAX_WORDS = 30;
const MAX_WORD_CHARS = 160;

/** As much of a moment as failures are read from. A reader's `Moment` is one. */
export interface SessionMoment {
  id: string;
  kind: string;
  time: number;
  tool?: string;
  name?: string;
  text?: string;
  cwd?: string;
  via?: string;
  outcome?: Outcome;
  exitCode?: number;
  error?: string;
  response?: string;
  inputTokens?: number | null;
  outputTokens?: number | null;
}

export interface SessionPlace {
  agent: string;
  /** The folder that the session started in. */
  cwd?: string;
}

/** A shell or MCP call. An agent's own tools explain their errors, and the next call mends them. */
export const isCommand = ({ tool, name }: SessionMoment) => tool === "shell" || name?.startsWith("mcp") === true;

export const isEdit = ({ tool }: SessionMoment) => tool === "edit" || tool === "write";

export const hasFailed = ({ outcome, error }: SessionMoment) => outcome === "failed" || (outcome === "ok" && !!error);

/** Behind a pipe or a `;`, an exit code of 0 counts only if the output was read too, and showed no error. */
export function hasWorked({ outcome, error, tool, text = "" }: SessionMoment): boolean {
  return outcome === "ok" && (tool === "shell" && hidesExitCode(text) ? error === "" : !error);
}

// The calls after neighbouring failures overlap, and most of them are never parsed.
const parsed = new WeakMap<SessionMoment, ShellCommand[]>();

export function commandsIn(call: SessionMoment): ShellCommand[] {
  const commands = parsed.get(call) ?? (call.tool === "shell" ? commandsOf(call.text ?? "") : [asCommand(call)]);
  parsed.set(call, commands);
  return commands;
}

/** Another tool's call as `name key=value …`, so that two of them compare as commands do. */
export function asCommand({ name = "", text = "" }: SessionMoment): ShellCommand {
  const argv = [name, ...Object.entries(parseObject(text) ?? {}).map(([key, value]) => `${key}=${value}`)];
  const rest = { assignments: [], wrappers: [], writes: [] };
  return { argv, program: name, text: argv.join(" "), expanded: argv, layers: [argv], ...rest };
}

export function storedCommand(command: ShellCommand): Command {
  const own = writtenWords(command);
  // The outermost layer that holds the command word for word has its variables and wrappers too.
  const startIn = (layer: string[]) => layer.findIndex((_, at) => own.every((word, n) => layer[at + n] === word));
  const layer = command.layers.find((words) => startIn(words) >= 0) ?? own;
  const start = startIn(layer);
  // The text of a heredoc is in no word, so a gap shows where it was.
  const shown = (word: string) => bounded(/\$\(.*<<.*[^)"]$/.test(word) ? word + GAP : word);
  const words = [...layer.slice(0, start), ...own.slice(0, MAX_WORDS)].map(shown);
  return {
    words: own.length > MAX_WORDS || command.input ? [...words, GAP] : words,
    start,
    head: headOf(command).join(" "),
  };
}

export function bounded(word: string): string {
  return word.length > MAX_WORD_CHARS ? word.slice(0, MAX_WORD_CHARS).toWellFormed() + GAP : word;
}
