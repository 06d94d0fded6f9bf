import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { union } from "es-toolkit";
import fastGlob from "fast-glob";
import { expandHome } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/agents.ts";
import { readText } from "../../home/read-text.ts";
import { normalFolder } from "../../projects/folder-name.ts";
import { groupBy } from "../../text/group-by.ts";
import { messageOf } from "../../text/user-error.ts";
import { checkoutFiles } from "./checkout-files.ts";
import { MAX_INSTRUCTION_FILE_BYTES } from "./file-rules.ts";
import { frontMatterOf } from "./markdown.ts";
import { type Statement, statementsOf } from "./statements.ts";

// An agent's own folder is found from where its transcripts lie, so that someone else's history, or the demo,
// is never measured against this person's rules.
const AGENT_FOLDER = /^(.*)\/(?:projects\/[^/]+|(?:archived_)?sessions(?:\/[^/]+){0,3}|tmp\/[^/]+\/chats)$/;
const MAX_DEPTH = 5;
const NAMES = new Set(AGENTS.flatMap(({ instructions }) => instructions?.files.flat() ?? []));
const MENTION = /(?<![^\s(])@([\w~./][^\s,;)]*?)[.:]?(?=$|[\s,;)])/g;
const IMPORTABLE = /(?:\.(?:md|mdc|markdown|txt)|(?:^|\/)[^./]+)$/i;

/** Where a session ran, and where its transcript is kept. */
export interface Whereabouts {
  project: string;
  agent: string;
  /** The top folder of the checkout, if it still exists. */
  top: string | undefined;
  transcript: string;
}

/** Places to look in although no session may have run there. */
export interface OtherPlaces {
  homes?: { agent: string; folder: string }[];
  checkouts?: { project: string; top: string }[];
}

export interface InstructionFile {
  file: string;
  kind: "personal" | "project" | "nested" | "imported" | "command" | "memory";
  /** The projects that it is for. Empty for a personal file. */
  projects: string[];
  /** The checkout that holds it. */
  top?: string;
  /** For a personal file, the agent folders whose sessions get it. */
  homes: string[];
  /** It applies only to work below this folder, given from the checkout's top. */
  folder?: string;
  /** The agents that read it. */
  readBy: string[];
  /** Whether they are given it at the start of every session. */
  always: boolean;
  statements: Statement[];
  /** Why it could not be read. */
  fault?: string;
}

type Reach = Omit<InstructionFile, "file" | "statements" | "fault">;

/** Every instruction, command and memory file that these sessions could have read. A linked file comes once. */
export function instructionFiles(sessions: Whereabouts[], other: OtherPlaces = {}): InstructionFile[] {
  const files = new Map<string, InstructionFile>();

  function add(file: string, reach: Reach, hops = 0): void {
    const real = realpathSync(file);
    const known = files.get(real) ?? { file, ...reach, readBy: [], ...readStatements(file) };
    files.set(real, known);
    const breadth = () => known.readBy.length + known.homes.length + known.projects.length;
    const before = breadth();
    // The nearest checkout comes first, and a session in the folder above must not claim its files.
    if (reach.kind === "nested" && known.top !== reach.top) return;
    known.readBy = union(known.readBy, reach.readBy);
    known.homes = union(known.homes, reach.homes);
    known.projects = known.homes.length > 0 ? [] : union(known.projects, reach.projects);
    known.always ||= reach.always;
    if (hops === 0 || breadth() === before) return;
    const userHome = reach.homes[0] ? dirname(reach.homes[0]) : userHomes[0];
    for (const path of known.statements.flatMap(({ text }) => mentionsIn(text))) {
      const imported = resolve(dirname(file), userHome ? expandHome(path, { env: {}, userHome }) : path);
      if (IMPORTABLE.test(path) && isFile(imported)) add(imported, { ...reach, kind: "imported" }, hops - 1);
    }
  }

  /** `rename` turns a path in a checkout into its counterpart in an agent's own folder. */
  function search(folder: string, reach: Omit<Reach, "readBy">, only?: string, rename = (path: string) => path): void {
    for (const { name, instructions } of AGENTS) {
      if (!instructions || (only && only !== name)) continue;
      const { files: choices, rulesFolder, importHops } = instructions;
      for (const names of choices) {
        const [read, ...shadowed] = names.map((one) => join(folder, rename(one))).filter(isFile);
        if (read) add(read, { ...reach, readBy: [name] }, importHops);
        for (const file of shadowed) add(file, { ...reach, readBy: [] });
      }
      if (!rulesFolder) continue;
      for (const file of filesIn(join(folder, rename(rulesFolder.path)), `**/*${rulesFolder.extension}`)) {
        const always = reach.always && rulesFolder.isAlwaysRead(frontMatterOf(textOf(file).trimStart()));
        add(file, { ...reach, readBy: [name], always }, importHops);
      }
    }
  }

  const byFolder = [...groupBy(sessions, ({ transcript }) => dirname(transcript))];
  const seen = byFolder.flatMap(([transcripts, [session]]) => {
    const folder = AGENT_FOLDER.exec(normalFolder(transcripts))?.[1];
    return folder && session ? { agent: session.agent, folder } : [];
  });
  const homes = new Map([...(other.homes ?? []), ...seen].map(({ agent, folder }) => [normalFolder(folder), agent]));
  const userHomes = Array.from(homes.keys(), (folder) => dirname(folder));
  for (const [folder, agent] of homes) {
    const reach = { projects: [], homes: [folder] };
    search(folder, { ...reach, kind: "personal", always: true }, agent, basename);
    for (const file of filesIn(folder, "{commands,prompts}/**/*.md")) {
      add(file, { ...reach, kind: "command", readBy: [agent], always: false });
    }
  }

  const checkouts = new Map([...(other.checkouts ?? []), ...sessions].map(({ top, project }) => [top ?? "", project]));
  checkouts.delete("");
  for (const [top, project] of [...checkouts].sort(([one], [other]) => other.length - one.length)) {
    const reach = { projects: [project], top, homes: [] };
    search(top, { ...reach, kind: "project", always: true });
    const nested = checkoutFiles(top).paths.filter((path) => path.includes("/") && NAMES.has(posix.basename(path)));
    for (const folder of new Set(nested.map((path) => posix.dirname(path)))) {
      search(join(top, folder), { ...reach, kind: "nested", folder, always: false });
    }
    for (const file of filesIn(top, "{.claude,.cursor}/commands/**/*.md")) {
      add(file, { ...reach, kind: "command", readBy: [], always: false });
    }
    // Claude Code also reads the folders above the one that it starts in.
    for (let above = dirname(top); above !== dirname(above); above = dirname(above)) {
      const file = join(above, "CLAUDE.md");
      if (isFile(file)) add(file, { ...reach, top: above, kind: "project", readBy: ["claude-code"], always: true }, 1);
    }
  }

  for (const [transcripts, [session]] of byFolder) {
    if (session?.agent !== "claude-code") continue;
    for (const file of filesIn(join(transcripts, "memory"), "*.md")) {
      add(file, { kind: "memory", projects: [session.project], homes: [], readBy: [session.agent], always: false });
    }
  }
  return [...files.values()];
}

/** A file that a person names, as a rule for every session. */
export function givenFile(file: string): InstructionFile {
  const reach = { projects: [], homes: [], readBy: AGENTS.map(({ name }) => name), always: true };
  return { file, kind: "personal", ...reach, ...readStatements(file) };
}

/** The paths that a text imports with `@`. */
export function mentionsIn(text: string): string[] {
  return Array.from(text.replace(/`[^`]*`/g, "_").matchAll(MENTION), ([, path = ""]) => path);
}

function readStatements(file: string): Pick<InstructionFile, "statements" | "fault"> {
  try {
    if (statSync(file).size > MAX_INSTRUCTION_FILE_BYTES) {
      return { statements: [], fault: `it is over ${MAX_INSTRUCTION_FILE_BYTES / 1000} kB` };
    }
    const text = readText(file) ?? "";
    return text.includes("\0") ? { statements: [], fault: "it is not UTF-8 text" } : { statements: statementsOf(text) };
  } catch (error) {
    return { statements: [], fault: messageOf(error) };
  }
}

/** Its fault, if it has one, is reported when its statements are read. */
function textOf(file: string): string {
  try {
    return statSync(file).size > MAX_INSTRUCTION_FILE_BYTES ? "" : (readText(file) ?? "");
  } catch {
    return "";
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function filesIn(cwd: string, pattern: string): string[] {
  // Compiling the pattern takes longer than this, and most such folders do not exist.
  if (!existsSync(cwd)) return [];
  return fastGlob.sync(pattern, { cwd, deep: MAX_DEPTH, absolute: true, suppressErrors: true }).sort();
}
