import { normalFolder } from "../../projects/folder-name.ts";
import { type Content, checkRole, contentText } from "../moments/content-text.ts";
import { uniqueId } from "../moments/keys.ts";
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
  id?: string;
  timestamp?: string;
  type?: string;
  content?: Content;
  displayContent?: Content;
  model?: string;
  tokens?: { input?: number; output?: number; cached?: number; thoughts?: number };
  toolCalls?: ToolCall[];
}

export const gemini: Reader<Row> = {
  agent: "gemini",
  recognises: ({ sessionId, projectHash, type, id }) =>
    Boolean(sessionId && projectHash) || (type === "gemini" && Boolean(id)),
  document: { glob: "**/session-*.json", extension: ".json", rows: documentRows },

  open(recorder, file) {
    const { session } = recorder;
    const [, project, parent] = /([^/]+)\/chats\/(?:([^/]+)\/)?[^/]+$/.exec(normalFolder(file.path)) ?? [];
    Object.assign(session, { id: file.path, folderSlug: project });
    if (parent) Object.assign(session, { mode: "subagent", parent: { id: parent, reason: "subagent" } });
    // A repeated id replaces the message. `$rewindTo` is passed over: what was rewound was still said.
    const messages = new Map<string, NumberedRow<Row>>();

    function read(row: Row): void {
      if (row.sessionId) session.id = row.sessionId;
      session.folderHash ??= row.projectHash;
      if (row.kind === "subagent") session.mode = "subagent";
      if (row.id) checkRole(row.type, ["user", "gemini", "info", "warning", "error"]);
      if (row.id) messages.set(row.id, { line: messages.get(row.id)?.line ?? recorder.line, row });
      for (const update of [...(row.messages ?? []), ...(row.$set ? [row.$set] : [])]) read(update);
    }

    return {
      row: read,
      end(atLine) {
        for (const { line, row } of messages.values()) atLine(line, () => readMessage(recorder, row));
      },
    };
  },
};

function readMessage(recorder: Recorder, { id = "", type, model, tokens, ...message }: Row): void {
  recorder.at(message.timestamp);
  const key = uniqueId(id, recorder.session.id);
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
  const error = responses.map((response) => response?.error ?? response?.output ?? "").join("\n");
  if (status === "cancelled") return { outcome: error.includes("User denied") ? "rejected" : "cancelled" };
  // The status stays "success" when a command exits with an error.
  const code = name === "run_shell_command" ? [...error.matchAll(/^Exit Code: (-?\d+)/gm)].at(-1)?.[1] : undefined;
  if (Number(code)) return { outcome: "failed", exitCode: Number(code), error };
  if (status === "error")
    return { outcome: /denied by policy|execution blocked/i.test(error) ? "blocked" : "failed", error };
  return { outcome: status === "success" ? "ok" : "unknown" };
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
