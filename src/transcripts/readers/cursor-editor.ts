// The editor's chats: a row `composerData:<chat>` that orders the rows `bubbleId:<chat>:<message>`.
import { once } from "es-toolkit";
import { parseObject } from "../../text/parse-object.ts";
import { checkRole, IMAGE_ONLY } from "../moments/content-text.ts";
import { isRandomId } from "../moments/keys.ts";
import type { DatabaseReader } from "../moments/reader.ts";
import type { Recorder } from "../moments/recorder.ts";
import { storableFact } from "../moments/storable-facts.ts";
import type { CallResult } from "../moments/transcript.ts";
import type { Sqlite } from "../sqlite/sqlite.ts";
import { PLAN_BUTTON } from "./cursor.ts";
import { cursorWorkspaces, folderAt } from "./cursor-workspaces.ts";

interface Call {
  name?: string;
  params?: unknown;
  rawArgs?: unknown;
  result?: unknown;
  error?: unknown;
  status?: string;
  userDecision?: string;
  additionalData?: { status?: string };
}

interface Bubble {
  bubbleId?: string;
  type?: number;
  text?: string;
  images?: unknown[];
  createdAt?: string | number;
  timingInfo?: { clientRpcSendTime?: number };
  isSimulatedMsg?: boolean;
  isThought?: boolean;
  workspaceUris?: string[];
  modelInfo?: { modelName?: string };
  tokenCount?: { inputTokens?: number; outputTokens?: number };
  toolFormerData?: Call;
}

interface Chat {
  createdAt?: number;
  modelConfig?: { modelName?: string };
  workspaceIdentifier?: { uri?: { fsPath?: string } };
  subagentInfo?: { parentComposerId?: string };
  fullConversationHeadersOnly?: Bubble[];
  /** Old chats hold their messages themselves. */
  conversation?: Bubble[];
}

interface Header {
  composerId: string;
  workspaceId?: string;
  isSubagent?: number;
  value?: string | Uint8Array;
}

const CHAT = "composerData:";
const TYPED = 1;
const CLOCK_SLACK_MS = 1000;

export const cursorEditor: DatabaseReader = {
  agent: "cursor",

  conversations(database, path) {
    if (database.columns("cursorDiskKV").length === 0) return undefined;
    const headerRows =
      database.columns("composerHeaders").length > 0 ? database.all<Header>("SELECT * FROM composerHeaders") : [];
    const headers = new Map(headerRows.map((header) => [header.composerId, header]));
    const workspaces = cursorWorkspaces(database, path);
    const listedFolders = once(workspaces.folderByChat);
    // A range of keys uses the index, which LIKE does not.
    const chats = database.all<{ key: string }>(
      "SELECT key, rowid, octet_length(value) FROM cursorDiskKV WHERE key > 'composerData:' AND key < 'composerData;' AND value NOT NULL ORDER BY key",
    );
    return chats.map((row) => {
      const id = row.key.slice(CHAT.length);
      const bubbles = database.all(
        "SELECT count(*), total(rowid), total(octet_length(value)) FROM cursorDiskKV WHERE key > ?1 || ':' AND key < ?1 || ';'",
        `bubbleId:${id}`,
      );
      const header = headers.get(id);
      return {
        id,
        stamp: [row, bubbles, header?.workspaceId],
        read(recorder, each) {
          const chat = { ...objectIn<Chat>(header?.value), ...valueAt<Chat>(database, row.key) };
          const { session } = recorder;
          const parent = chat.subagentInfo?.parentComposerId;
          if (parent) session.parent = { id: parent, reason: "subagent" };
          if (parent || header?.isSubagent) session.mode = "subagent";
          session.cwd =
            chat.workspaceIdentifier?.uri?.fsPath ??
            workspaces.folderOf(header?.workspaceId) ??
            listedFolders().get(id);
          recorder.atMs(chat.createdAt);
          const isInline = !chat.fullConversationHeadersOnly?.length;
          const read = bubbleReader(recorder, chat);
          each((isInline ? chat.conversation : chat.fullConversationHeadersOnly) ?? [], (listed) => {
            recorder.line++;
            read(isInline ? listed : { ...listed, ...valueAt<Bubble>(database, `bubbleId:${id}:${listed.bubbleId}`) });
          });
        },
      };
    });
  },
};

function valueAt<Value>(database: Sqlite, key: string): Value {
  const [row] = database.all<{ value: string }>(
    "SELECT CAST(value AS TEXT) AS value FROM cursorDiskKV WHERE key = ?",
    key,
  );
  return JSON.parse(row?.value ?? "");
}

/** Cursor stores an object as it is, as JSON, or as JSON in a blob. */
function objectIn<Shape extends object>(value: unknown): Shape | undefined {
  const given = value instanceof Uint8Array ? new TextDecoder().decode(value) : value;
  return typeof given === "string" ? parseObject<Shape>(given) : ((given ?? undefined) as Shape | undefined);
}

function bubbleReader(recorder: Recorder, chat: Chat) {
  let model = storableFact(chat.modelConfig?.modelName);
  return (bubble: Bubble): void => {
    const { bubbleId, type, text = "", createdAt, tokenCount, toolFormerData: call } = bubble;
    checkRole(String(type), ["1", "2"]);
    const time = createdAt ?? bubble.timingInfo?.clientRpcSendTime;
    if (typeof time === "string") recorder.at(time);
    else recorder.atMs(time);
    // A duplicated chat keeps its messages' ids and times, which are earlier than its own.
    if (time) recorder.copied = new Date(time).getTime() < (chat.createdAt ?? 0) - CLOCK_SLACK_MS;
    model = storableFact(bubble.modelInfo?.modelName) ?? model;
    recorder.session.cwd ??= folderAt(bubble.workspaceUris?.[0]);
    const key = isRandomId(bubbleId) ? bubbleId : `${recorder.session.id} ${bubbleId ?? recorder.line}`;
    if (type === TYPED) {
      if (bubble.isSimulatedMsg || text.includes(PLAN_BUTTON)) recorder.automated(key, text, "harness");
      else recorder.user(key, [text || (bubble.images?.length ? IMAGE_ONLY : "")]);
      return;
    }
    const reply = { model, response: recorder.responseId(key) };
    if (!bubble.isThought) recorder.message(key, text, reply);
    if (call?.name) {
      recorder.call(key, key, call.name, { ...objectIn(call.params), ...objectIn(call.rawArgs) }, reply);
      recorder.result(key, resultOf(call));
    }
    // Most messages count 0 tokens, which means that Cursor does not say.
    const unknown = { inputTokens: null, outputTokens: null };
    if (text || call?.name || tokenCount?.outputTokens) {
      recorder.usage(key, model, { ...(tokenCount?.outputTokens ? tokenCount : unknown), cachedTokens: null });
    }
  };
}

/** `status` says `completed` of a refused call too, and of a command that failed. */
function resultOf({ status, userDecision, additionalData, ...call }: Call): CallResult {
  const result = objectIn<{ rejected?: boolean; exitCode?: number; exitCodeV2?: number; output?: string }>(call.result);
  const said = objectIn<{ clientVisibleErrorMessage?: string; modelVisibleErrorMessage?: string }>(call.error);
  const states = [status, additionalData?.status];
  const exitCode = result?.exitCodeV2 ?? result?.exitCode;
  if (userDecision === "rejected" || states.includes("rejected") || result?.rejected) return { outcome: "rejected" };
  if (states.includes("cancelled")) return { outcome: "cancelled" };
  if (exitCode || states.includes("error")) {
    const error = said?.clientVisibleErrorMessage ?? said?.modelVisibleErrorMessage ?? result?.output ?? call.error;
    return { outcome: "failed", exitCode, error: typeof error === "string" ? error : "" };
  }
  return { outcome: status === "completed" ? "ok" : "unknown", exitCode };
}
