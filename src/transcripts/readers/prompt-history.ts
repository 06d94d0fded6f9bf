// `history.jsonl`: what Claude Code and Codex keep for the up arrow. It outlives their transcripts.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { millisecondsInDay } from "date-fns/constants";
import { shortId } from "../../text/short-id.ts";
import type { Reader } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import { commandPrompt } from "./claude-code/user-row.ts";

interface ClaudeCodeRow {
  display: string;
  timestamp: number;
  project?: string;
  sessionId?: string;
  pastedContents?: Record<string, { content?: string; contentHash?: string }>;
}

interface CodexRow {
  session_id: string;
  /** In seconds. */
  ts: number;
  text: string;
}

const PASTE = /\[(?:Pasted|\.\.\.Truncated) text #(\d+)[^\]\n]{0,40}\]/g;

export const claudeCodeHistory: Reader<ClaudeCodeRow> = {
  agent: "claude-code",
  skipsKnownRows: true,
  recognises: ({ display, timestamp }) => typeof display === "string" && typeof timestamp === "number",
  open: (recorder, file) => ({
    row({ display, timestamp, project, sessionId, pastedContents }) {
      // Older versions name no session. A day's prompts in one folder stand for it.
      const id = sessionId ?? `history-${shortId(String(project), Math.floor(timestamp / millisecondsInDay))}`;
      const session = recorder.enter(id);
      session.cwd ??= project;
      session.unnamed = sessionId ? undefined : true;
      const text = display.replace(PASTE, (mark, number) => {
        const { content, contentHash } = pastedContents?.[number] ?? {};
        return `<pasted_content>${content ?? cachedPaste(file.path, contentHash) ?? mark}</pasted_content>`;
      });
      readEntry(recorder, timestamp, display, text);
    },
  }),
};

export const codexHistory: Reader<CodexRow> = {
  agent: "codex",
  skipsKnownRows: true,
  recognises: ({ session_id: id, ts, text }) =>
    typeof id === "string" && typeof ts === "number" && typeof text === "string",
  open: (recorder) => ({
    row({ session_id: id, ts, text }) {
      recorder.enter(id.trim());
      readEntry(recorder, ts * 1000, text, text);
    },
  }),
};

/** `shown` is the entry without its pastes, whose cache is emptied in time. */
function readEntry(recorder: Recorder, timeMs: number, shown: string, text: string): void {
  if (!Number.isFinite(timeMs)) throw new Error("no time");
  recorder.session.form = "history";
  recorder.atMs(timeMs);
  const key = `history ${recorder.session.id} ${timeMs} ${shown.slice(0, 200)}`;
  const [, command, given = ""] = /^(\/[\w:.-]+)(?:\s+([\s\S]*))?$/.exec(text.trim()) ?? [];
  const prompt = command ? commandPrompt(command, given) : text;
  if (!prompt || text.startsWith("!")) recorder.automated(key, text, "harness");
  else recorder.user(key, [prompt], "history");
}

function cachedPaste(historyFile: string, hash: string | undefined): string | undefined {
  try {
    return hash && /^\w+$/.test(hash)
      ? readFileSync(join(dirname(historyFile), "paste-cache", `${hash}.txt`), "utf8")
      : undefined;
  } catch {
    return undefined;
  }
}
