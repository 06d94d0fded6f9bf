import { relative } from "node:path";
import { redact } from "../../text/redact.ts";
import { shortId } from "../../text/short-id.ts";
import { type InstructionFile, instructionFiles, type Whereabouts } from "./instruction-files.ts";
import type { Statement } from "./statements.ts";

const MIN_PROSE_CHARS = 8;
const MAX_PROSE_CHARS = 600;
const ORDERING_HEADING = /^\W*(?:never|always|do not|don['’]t)\s+\S+\s+\S/i;
const BARE_LEAD_IN = /^[^`]{0,40}[:：]$/;
const ONLY_IMPORTS = /^(?:@\S+\s*)+$/;

export interface WrittenRule extends Statement {
  /** From its file and wording, so it outlasts a move within the file. */
  id: string;
  file: string;
  scope: string | null;
  agents: string[];
  source: InstructionFile;
}

/** The rules that a prompt could restate, in the instruction, command and memory files of these sessions. */
export function writtenRules(sessions: Whereabouts[]): WrittenRule[] {
  return rulesOf(instructionFiles(sessions)).filter(
    ({ text, label }) => !label && text.length >= MIN_PROSE_CHARS && text.length <= MAX_PROSE_CHARS,
  );
}

/** Every rule of these files. One that several checkouts of a project hold is taken from the main one. */
export function rulesOf(files: InstructionFile[]): WrittenRule[] {
  const holders = new Map<string, string>();
  const mainFirst = files.toSorted((one, other) => (one.top?.length ?? 0) - (other.top?.length ?? 0));
  return mainFirst.flatMap((source) => {
    const { file, top, projects, readBy, kind } = source;
    const times = new Map<string, number>();
    return source.statements.filter(isRule).flatMap((statement) => {
      const text = redact(statement.text);
      const place = [projects, top ? relative(top, file) : file, text].join("\0");
      if ((holders.get(place) ?? file) !== file) return [];
      holders.set(place, file);
      const earlier = times.get(text) ?? 0;
      times.set(text, earlier + 1);
      const id = `w${shortId(file, text, ...(earlier > 0 ? [earlier] : [])).slice(0, 7)}`;
      const agents = projects.length === 0 || kind === "memory" ? readBy : [];
      return { ...statement, text, id, file, scope: projects[0] ?? null, agents, source };
    });
  });
}

/** All but titles, a table's header and imports. A line that only describes the project costs tokens too. */
function isRule({ text, label, under }: Statement, index: number, all: Statement[]): boolean {
  if (!/[\p{L}\p{N}]/u.test(text) || ONLY_IMPORTS.test(text)) return false;
  if (label) return text.includes(" | ") ? (under.at(-1)?.includes(" | ") ?? false) : ORDERING_HEADING.test(text);
  return !(BARE_LEAD_IN.test(text) && all[index + 1]?.under.includes(text));
}
