import { existsSync } from "node:fs";
import { dirname } from "node:path";
import fastGlob from "fast-glob";
import { readText } from "../../home/read-text.ts";
import { normalFolder } from "../../projects/folder-name.ts";
import { redact } from "../../text/redact.ts";
import { MAX_INSTRUCTION_FILE_BYTES } from "./file-rules.ts";
import { type Statement, statementsOf } from "./statements.ts";

const IN_PROJECT = [
  "{,*/,apps/*/,packages/*/}{CLAUDE,CLAUDE.local,AGENTS,AGENTS.override,GEMINI}.md",
  "{.claude,.cursor}/{rules,commands}/**/*.{md,mdc}",
  "{.cursorrules,.claude/CLAUDE.md,.github/copilot-instructions.md}",
];
const IN_AGENT_FOLDER = ["{CLAUDE,AGENTS,AGENTS.override}.md", "{rules,commands,prompts}/**/*.md"];
// An agent's own folder is found from where its transcripts lie, so that someone else's history, or the demo,
// is never measured against this person's rules.
const AGENT_FOLDER = /^(.*)\/(?:projects\/[^/]+|(?:archived_)?sessions(?:\/[^/]+){0,3})$/;

const MAX_DEPTH = 5;
const MIN_RULE_CHARS = 8;
const MAX_RULE_CHARS = 600;

/** Where sessions ran, and where their transcripts are kept. */
export interface Whereabouts {
  project: string;
  agent: string;
  /** The top folder of the checkout, if it still exists. */
  top: string | undefined;
  transcript: string;
}

export interface WrittenRule extends Statement {
  file: string;
  scope: string | null;
  agents: string[];
}

/** Every statement in the instruction, command and memory files that these sessions could have read. */
export function writtenRules(sessions: Whereabouts[]): WrittenRule[] {
  const searched = new Set<string>();
  const files = new Map<string, Pick<WrittenRule, "scope" | "agents">>();
  const search = (folder: string | undefined, patterns: string[], scope: string | null, agents: string[]) => {
    if (!folder || searched.has(folder)) return;
    searched.add(folder);
    for (const file of filesIn(folder, patterns)) if (!files.has(file)) files.set(file, { scope, agents });
  };
  for (const { agent, transcript } of sessions) {
    search(AGENT_FOLDER.exec(normalFolder(dirname(transcript)))?.[1], IN_AGENT_FOLDER, null, [agent]);
  }
  // A session in the folder above a project must not claim that project's files.
  const innermostFirst = sessions.toSorted((one, other) => (other.top?.length ?? 0) - (one.top?.length ?? 0));
  for (const { project, agent, top, transcript } of innermostFirst) {
    search(top, IN_PROJECT, project, []);
    if (agent === "claude-code") search(`${dirname(transcript)}/memory`, ["*.md"], project, [agent]);
  }
  return [...files].flatMap(([file, reach]) => rulesIn(file).map((statement) => ({ ...statement, file, ...reach })));
}

function filesIn(cwd: string, patterns: string[]): string[] {
  // Compiling the patterns takes longer than this, and most projects have no memory folder.
  if (!existsSync(cwd)) return [];
  const options = { cwd, deep: MAX_DEPTH, absolute: true, stats: true, suppressErrors: true } as const;
  return fastGlob
    .sync(patterns, { ...options, ignore: ["node_modules/**"] })
    .filter(({ stats }) => stats && stats.size <= MAX_INSTRUCTION_FILE_BYTES)
    .map(({ path }) => path)
    .sort();
}

function rulesIn(file: string): Statement[] {
  try {
    return statementsOf(readText(file) ?? "")
      .filter(({ text, label }) => !label && text.length >= MIN_RULE_CHARS && text.length <= MAX_RULE_CHARS)
      .map((statement) => ({ ...statement, text: redact(statement.text) }));
  } catch {
    // A file that we may not read holds no rule that we could measure.
    return [];
  }
}
