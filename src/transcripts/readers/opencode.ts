// Generation 1 keeps `session`, `message` and `part`. Generation 2 adds `session_v2` and `session_message` to the same
// file, and copies the older sessions there under their ids.
import { uniqBy } from "es-toolkit";
import { type Content, checkRole, contentText, IMAGE_ONLY } from "../moments/content-text.ts";
import { occurrences } from "../moments/keys.ts";
import type { Conversation, DatabaseReader, EachRow } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import { storableFact } from "../moments/storable-facts.ts";
import { type CallResult, tokenSum } from "../moments/transcript.ts";
import type { Sqlite } from "../sqlite/sqlite.ts";

interface SessionRow {
  id: string;
  parent_id?: string | null;
  fork_session_id?: string | null;
  directory?: string;
  permission?: string | null;
  time_created: number;
  time_updated?: number;
}

interface MessageRow {
  id: string;
  type?: string;
  time_created: number;
  data: string;
}

interface Part {
  type?: string;
  text?: string;
  synthetic?: boolean;
  ignored?: boolean;
  id?: string;
  callID?: string;
  name?: string;
  tool?: string;
  state?: {
    status?: string;
    input?: unknown;
    output?: string;
    content?: Content;
    error?: string | { type?: string; message?: string };
    metadata?: { exit?: number | null; interrupted?: boolean };
  };
}

interface Message {
  role?: string;
  time?: { created?: number };
  text?: string;
  files?: unknown[];
  content?: Part[];
  summary?: unknown;
  outcome?: string;
  modelID?: string;
  model?: { id?: string };
  error?: { name?: string };
  tokens?: { input?: number; output?: number; reasoning?: number; cache?: { read?: number; write?: number } };
}

const GENERATIONS = [
  { sessions: "session_v2", messages: "session_message", order: "seq", parts: "session_part", partOrder: "ordinal" },
  { sessions: "session", messages: "message", order: "time_created, id", parts: "part", partOrder: "id" },
];
type Tables = (typeof GENERATIONS)[number];

const UNTYPED = ["synthetic", "system", "skill", "shell"];
const TYPES = ["user", "assistant", "idle", "compaction", ...UNTYPED];
/** How `opencode run` stores an argument that holds a space. */
const QUOTED_ARGUMENT = /^"(?=[^"]* )(?:[^"\\]|\\.)*"$/s;

export const opencode: DatabaseReader = {
  agent: "opencode",
  conversations(database) {
    const present = GENERATIONS.filter(
      ({ sessions, messages }) =>
        database.columns(sessions).includes("directory") && database.columns(messages).includes("data"),
    );
    if (present.length === 0) return undefined;
    const all = present.flatMap((tables) => conversationsIn(database, tables));
    return uniqBy(all, ({ id }) => id).sort((a, b) => a.createdMs - b.createdMs);
  },
};

function conversationsIn(database: Sqlite, tables: Tables): (Conversation & { createdMs: number })[] {
  const hasParts = database.columns(tables.parts).length > 0;
  const stateOf = (table: string) =>
    `(SELECT count(*) || ' ' || max(time_updated) || ' ' || sum(octet_length(data)) FROM ${table} WHERE session_id = ?1)`;
  const byFirstMessage = new Map<number | undefined, string>();

  return database.all<SessionRow>(`SELECT * FROM ${tables.sessions} ORDER BY time_created, id`).map((session) => {
    const [state] = database.all<{ firstMs: number }>(
      `SELECT min(time_created) AS firstMs, ${stateOf(tables.messages)} AS messages, ${hasParts ? stateOf(tables.parts) : 0} AS parts
      FROM ${tables.messages} WHERE session_id = ?1`,
      session.id,
    );
    // In generation 1, only this shows a fork: its copies keep their times, which are earlier than its own.
    const original = state && state.firstMs < session.time_created ? byFirstMessage.get(state.firstMs) : undefined;
    if (state?.firstMs && !original) byFirstMessage.set(state.firstMs, session.id);

    function partsOf(message: string): string[] {
      const query = `SELECT data FROM ${tables.parts} WHERE message_id = ? ORDER BY ${tables.partOrder}`;
      return hasParts ? database.all<{ data: string }>(query, message).map(({ data }) => data) : [];
    }

    return {
      id: session.id,
      createdMs: session.time_created,
      stamp: [tables.sessions, session.time_updated, state],
      read(recorder, each) {
        const forked = session.fork_session_id ?? original;
        recorder.session.cwd = session.directory;
        if (forked) recorder.session.parent = { id: forked, reason: "fork" };
        else if (session.parent_id) {
          Object.assign(recorder.session, { mode: "subagent", parent: { id: session.parent_id, reason: "subagent" } });
        } else if (/"plan_enter","pattern":"\*","action":"deny"/.test(session.permission ?? "")) {
          recorder.session.mode = "headless";
        }
        const query = `SELECT * FROM ${tables.messages} WHERE session_id = ? ORDER BY ${tables.order}`;
        readMessages(recorder, each, database.all<MessageRow>(query, session.id), partsOf);
      },
    };
  });
}

function readMessages(recorder: Recorder, each: EachRow, rows: MessageRow[], partsOf: (id: string) => string[]): void {
  const count = occurrences();
  let promptKey = "";
  let hasTyped = false;
  let hasRun = false;

  each(rows, (row) => {
    recorder.line++;
    const message = JSON.parse(row.data) as Message;
    const type = row.type ?? message.role ?? "";
    if (!type.endsWith("-switched")) checkRole(type, TYPES);
    const timeMs = message.time?.created ?? row.time_created;
    recorder.atMs(timeMs);
    const parts: Part[] = [];
    each(partsOf(row.id), (data) => parts.push({ ...JSON.parse(data) }));
    parts.push(...(message.content ?? []));
    const texts = parts.filter((part) => part.type === "text");
    const ownTexts = texts.filter((part) => !part.synthetic && !part.ignored);
    const text = message.text ?? contentText(ownTexts);

    // A fork gives its copies new ids, and keeps their times.
    const own = type === "user" ? `${timeMs} ${text.slice(0, 200)}` : `${promptKey} ${type} ${timeMs}`;
    const key = `${own} ${count(own)}`;
    if (type === "user") {
      promptKey = key;
      const hasFile = Boolean(message.files?.length) || parts.some((part) => part.type === "file");
      const isRun = !hasTyped && recorder.session.mode === "interactive" && QUOTED_ARGUMENT.test(text.trim());
      hasRun ||= isRun;
      hasTyped ||= !isRun && text !== "";
      if (isRun) recorder.automated(key, text, "headless");
      else if (text || hasFile) recorder.user(key, [text || IMAGE_ONLY]);
      else recorder.automated(key, contentText(texts) || (parts[0]?.type ?? ""), "harness");
    } else if (type === "assistant") readReply(recorder, key, message, text, parts);
    else if (UNTYPED.includes(type)) recorder.automated(key, text, "harness");
    if (message.outcome === "interrupted" || message.error?.name === "MessageAbortedError") recorder.interrupt(key);
  });
  if (hasRun && !hasTyped) recorder.session.mode = "headless";
}

function readReply(recorder: Recorder, key: string, message: Message, text: string, parts: Part[]): void {
  const model = storableFact(message.modelID ?? message.model?.id);
  const reply = { model, response: recorder.responseId(key) };
  if (message.summary !== true) recorder.message(key, text, reply);
  for (const [index, { callID, id, tool, name, state }] of parts.filter(({ type }) => type === "tool").entries()) {
    const callKey = `${key} ${callID ?? id} ${index}`;
    recorder.call(callKey, callKey, String(tool ?? name), state?.input, reply);
    const result = resultOf(state ?? {});
    recorder.result(callKey, result);
    const feedback = result.outcome === "rejected" && result.error?.split("with the following feedback: ")[1];
    if (feedback) recorder.user(callKey, [feedback], "rejection");
  }
  if (!message.tokens) return;
  const { input, output, reasoning, cache } = message.tokens;
  recorder.usage(key, model, {
    inputTokens: tokenSum(input, cache?.write),
    cachedTokens: cache?.read,
    outputTokens: tokenSum(output, reasoning),
  });
}

function resultOf({ status, output, content, error: given, metadata }: NonNullable<Part["state"]>): CallResult {
  if (status === "completed") {
    const text = output ?? contentText(content);
    if (metadata?.exit)
      return { outcome: "failed", exitCode: metadata.exit, error: text.replace(/Exited with code -?\d+\s*$/, "") };
    // A command that was killed has no exit code.
    if (metadata?.exit !== null) return { outcome: "ok", exitCode: metadata?.exit };
    return { outcome: text.includes("User aborted the command") ? "cancelled" : "failed", error: text };
  }
  if (status !== "error") return { outcome: "unknown" };
  const { type, message: error = "" } = typeof given === "string" ? { type: "", message: given } : (given ?? {});
  if (/^The user (?:rejected permission|declined|dismissed)/.test(error)) return { outcome: "rejected", error };
  if (type === "permission.rejected" || error.startsWith("The user has specified a rule"))
    return { outcome: "blocked", error };
  const isCut = metadata?.interrupted || type === "aborted" || /^Tool execution (?:aborted|interrupted)/.test(error);
  return { outcome: isCut ? "cancelled" : "failed", error };
}
