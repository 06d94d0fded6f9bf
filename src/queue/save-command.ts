import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { uniq } from "es-toolkit";
import { COMMAND_FORMATS, type CommandFormat } from "../agents/command-formats.ts";
import type { Host, Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import type { Basis } from "../lessons/lesson.ts";
import { hideCandidate } from "../lessons/operations.ts";
import { ARGUMENT, basisOf, type Candidate, type Command } from "../mining/candidate.ts";
import { fit } from "../text/fit.ts";
import { oneLine } from "../text/terminal-safe.ts";
import { UserError } from "../text/user-error.ts";

const NAME = /^[a-z0-9]+(?:-[a-z0-9]+)*$/;
const MAX_NAME_CHARS = 64;
const MAX_DESCRIPTION_COLUMNS = 200;

export interface CommandFile {
  agent: string;
  file: string;
  /** What the person types to use it. */
  usage: string;
}

/**
 * Writes a command for each agent to which its request was typed, in the person's own folder for that agent, and takes
 * it out of the queue. If any of those agents has a command of that name, nothing is written.
 */
export function saveCommand(store: Store, candidate: Candidate, command: Command, host: Host): CommandFile[] {
  const agents = uniq(candidate.evidence.map(({ agent }) => agent));
  const { files } = writeCommand(store, { basis: basisOf(candidate), agents }, command, host);
  return files.map(({ agent, file, usage }) => ({ agent, file, usage }));
}

export type WrittenCommand = CommandFile & { text: string };

/** Like `saveCommand`, and gives what it takes to undo it. */
export function writeCommand(
  store: Store,
  { basis, agents }: { basis: Basis; agents: string[] },
  command: Command,
  host: Host,
) {
  const { name } = command;
  if (!NAME.test(name) || name.length > MAX_NAME_CHARS) {
    throw new UserError(
      `"${oneLine(name)}" cannot name a command.\nUse up to ${MAX_NAME_CHARS} lower-case letters, digits and hyphens, such as review-pr.`,
    );
  }
  const targets = agents.flatMap((agent) => {
    const format = COMMAND_FORMATS[agent];
    return format ? { agent, format, files: format.files(host, name) } : [];
  });
  if (targets.length === 0) {
    throw new UserError(
      `toldyou cannot write a command for ${agents.join(" or ")}.\nCopy its text from: toldyou show ${basis.candidate}`,
    );
  }
  const existing = targets.flatMap(({ files }) => files).find((file) => lstatSync(file, { throwIfNoEntry: false }));
  if (existing) {
    throw new UserError(
      `${existing} exists, and was left as it is.\nChoose another name with: toldyou promote --ids ${basis.candidate} --name NAME`,
    );
  }
  const saved = targets.map(({ agent, format, files: [file] }) => {
    mkdirSync(dirname(file), { recursive: true });
    const text = commandText(command, format);
    writeFileSync(file, text, { flag: "wx" });
    return { agent, file, usage: `${format.prefix}${name}`, text };
  });
  return { entry: hideCandidate(store, basis, host).id, files: saved };
}

/** Removes a command's files. If the person has changed one since, all stay. */
export function removeCommand(files: WrittenCommand[]): void {
  const changed = files.find(({ file, text }) => (readText(file) ?? text) !== text);
  if (changed)
    throw new UserError(
      `${changed.file} has been edited since, so it stays.\nDelete it yourself to remove the command.`,
    );
  for (const { file } of files) rmSync(file, { force: true });
}

function commandText({ name, template }: Command, { syntax, argument }: CommandFormat): string {
  // JSON's strings are also YAML's and TOML's.
  const description = JSON.stringify(asPlainText(fit(template.join("…"), MAX_DESCRIPTION_COLUMNS)));
  const request = template.map(asPlainText).join(argument ?? ARGUMENT);
  if (syntax === "toml") return `description = ${description}\nprompt = ${JSON.stringify(request)}\n`;
  // The person chooses when a saved request runs, as they did when they typed it.
  const header = syntax === "skill" ? [`name: ${name}`, "disable-model-invocation: true"] : [];
  const note =
    argument === undefined && template.length > 1
      ? ["", `${ARGUMENT} stands for what the user typed after this skill's name.`]
      : [];
  return ["---", ...header, `description: ${description}`, "---", "", request, ...note, ""].join("\n");
}

/** In a command's file, but not in a prompt, the agents run !`this` and !{this}, read @{this}, and fill in $1 and {{args}}. */
function asPlainText(typed: string): string {
  return typed
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .replace(/!(?=[`{])|@(?=\{)|\{(?=\{args)|\$(?=[\d@]|ARGUMENTS|\{(?:[\d@]|CLAUDE_))|```(?=!)/g, "$& ");
}
