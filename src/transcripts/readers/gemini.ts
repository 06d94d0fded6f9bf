import { join } from "node:path";
import { readText } from "../../home/read-text.ts";
import { normalFolder } from "../../projects/folder-name.ts";
import { typedText } from "../../text/typed-text.ts";
import { type Content, checkRole, contentText } from "../moments/content-text.ts";
import { isLongId } from "../moments/keys.ts";
import type { NumberedRow, Reader } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import type { CallResult } from "../moments/transcript.ts";
import { tokenSum } from "../moments/transcript.ts";

interface ToolCall {
  id?: string;
  name?: string;
  args?: unknown;
  status?: string;
  result?: { functionResponse?: { response?: { output?: string; error?: string } } }[];
}

/** The session's metadata, a message, or an update to either. */
interface Row {
  sessionId?: string;
  projectHash?: string;
  kind?: string;
  messages?: Row[];
  $set?: Row;
  $rewindTo?: string;
  id?: string;
  timestamp?: string;
  type?: string;
  content?: Content;
  displayContent?: Content;
  model?: string;
  tokens?: { input?: number; output?: number; cached?: number; thoughts?: number };
  toolCalls?: ToolCall[];
}

/** The wrapper that Gemini CLI puts around a tool's output. */
export const UNTRUSTED_TAG = /<\/?untrusted_context(?: [^>\n]{0,200})?>/g;

export const gemini: Reader<Row> = {
  agent: "gemini",
  timedIds: true,
  recognises: ({ sessionId, projectHash, type, id }) =>
    Boolean(sessionId && projectHash) || (type === "gemini" && Boolean(id)),
  document: { extension: ".json", rows: documentRows },

  open(recorder, file) {
    const { session } = recorder;
    const [, project, parent] = /([^/]+)\/chats\/(?:([^/]+)\/)?[^/]+$/.exec(normalFolder(file.path)) ?? [];
    Object.assign(session, { id: file.path, folderSlug: project, cwd: projectRoot(file.path) });
    if (parent) Object.assign(session, { mode: "subagent", parent: { id: parent, reason: "subagent" } });
    /** A repeated id replaces the message. What a rewind took back stays, since it was still said. */
    const messages = new Map<string, NumberedRow<Row> & { rewound: boolean }>();
    const copies = new Set<string>();
    let rewound = false;

    function read(row: Row): void {
      if (row.sessionId) session.id = row.sessionId;
      session.folderHash ??= row.projectHash;
      if (row.kind === "subagent") session.mode = "subagent";
      if (row.$rewindTo) rewound = true;
      if (row.id && !copies.has(row.id)) {
        checkRole(row.type, ["user", "gemini", "info", "warning", "error"]);
        const known = messages.get(row.id);
        // The first time stays, because it is part of the moment's id.
        if (known) known.row = { ...row, timestamp: known.row.timestamp ?? row.timestamp };
        else messages.set(row.id, { line: recorder.line, row, rewound });
        rewound &&= known !== undefined;
      }
      if (row.messages) noteCopies(row.messages);
      for (const update of [...(row.messages ?? []), ...(row.$set ? [row.$set] : [])]) read(update);
    }

    /** Compression replaces the list with a summary and the latest turns, which get new ids and times. */
    function noteCopies(list: Row[]): void {
      if (list.every(({ id = "" }) => messages.has(id) || copies.has(id))) return;
      const listed = new Set(list.map(({ id }) => id));
      const dropped = [...messages.values()].filter(({ row }) => !listed.has(row.id));
      const texts = new Set(dropped.flatMap(({ row }) => wordings(row)));
      for (const row of list) {
        if (row.id && !messages.has(row.id) && wordings(row).some((text) => texts.has(text))) copies.add(row.id);
      }
    }

    return {
      row: read,
      end(atLine) {
        for (const message of messages.values()) {
          recorder.rewound ||= message.rewound;
          atLine(message.line, () => readMessage(recorder, message.row));
        }
      },
    };
  },
};

/** The folder of a project's sessions has a lower-case slug for a name, and the real path in a file beside them. */
export function projectRoot(transcript: string): string | undefined {
  const folder = /^(.*)[/\\]chats[/\\]/s.exec(transcript)?.[1];
  try {
    return folder && (readText(join(folder, ".project_root"))?.trim() || undefined);
  } catch {
    // The slug still names the project.
    return undefined;
  }
}

/** A message as the model got it and as it was shown. A copy may have either. */
function wordings({ type, content, displayContent = content }: Row): string[] {
  return [content, displayContent].map((form) => `${type} ${typedText(contentText(form)) || contentText(form)}`);
}

function readMessage(recorder: Recorder, { id = "", type, model, tokens, ...message }: Row): void {
  recorder.at(message.timestamp);
  const key = isLongId(id) ? id : `${recorder.session.id} ${id}`;
  const text = contentText(message.displayContent ?? message.content);
  if (type === "user") recorder.user(key, [text]);
  if (type === "info" && text.startsWith("Request cancelled")) recorder.interrupt(key);
  if (type !== "gemini") return;
  const reply = { model, response: recorder.responseId(key) };
  recorder.message(key, text, reply);
  for (const call of message.toolCalls ?? []) {
    const callId = `${key} ${call.id}`;
    recorder.call(callId, callId, call.name ?? "", call.args, reply);
    recorder.result(callId, resultOf(call));
  }
  if (!tokens) return;
  const { input = 0, cached = 0, output = 0, thoughts = 0 } = tokens;
  recorder.usage(key, model, {
    inputTokens: input - cached,
    cachedTokens: cached,
    outputTokens: tokenSum(output, thoughts),
  });
}

function resultOf({ name, status, result }: ToolCall): CallResult {
  const responses = (Array.isArray(result) ? result : []).map(({ functionResponse }) => functionResponse?.response);
  const error = responses
    .map((response) => response?.error ?? response?.output ?? "")
    .join("\n")
    .replace(UNTRUSTED_TAG, "");
  if (status === "cancelled") return { outcome: error.includes("User denied") ? "rejected" : "cancelled" };
  // The status stays "success" when a command exits with an error.
  const code = name === "run_shell_command" ? [...error.matchAll(/^Exit Code: (-?\d+)/gm)].at(-1)?.[1] : undefined;
  if (Number(code)) return { outcome: "failed", exitCode: Number(code), error };
  if (status === "error")
    return { outcome: /denied by policy|execution blocked/i.test(error) ? "blocked" : "failed", error };
  return { outcome: status === "success" ? "ok" : "unknown", error };
}

/** The old form is one object. Each message's line is where its id stands. */
function documentRows(text: string): NumberedRow<Row>[] {
  const { messages = [], ...metadata } = JSON.parse(text) as Row;
  let line = 1;
  let offset = 0;
  const rows = messages.map((row) => {
    const found = row?.id ? Math.max(offset, text.indexOf(JSON.stringify(row.id), offset)) : offset;
    line += text.slice(offset, found).split("\n").length - 1;
    offset = found;
    return { line, row };
  });
  return [{ line: 1, row: metadata }, ...rows];
}
